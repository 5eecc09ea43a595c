import type { ModelStatus } from "../runtime/model/client.ts";
import { describeStatus } from "../runtime/model/status.ts";
import type { TreeCardProps } from "../views/TreeCard.tsx";
import { figuresOf } from "../views/trial-figures.ts";
import type { Panel } from "./state.ts";

/** A panel as its card shows it, in the app and in an element alike. */
export function cardOf(panel: Panel, model?: ModelStatus): TreeCardProps {
  const { id, label, description, source, configuration, state, error, note } = panel;
  const fitted = state === "error" ? undefined : panel.fitted;
  const awaited = configuration?.learner.needsModel ? model : undefined;
  const downloaded =
    awaited?.phase === "downloading" && awaited.total ? awaited.loaded / awaited.total : undefined;
  return {
    learner: configuration?.learner.id ?? id,
    ...{ label, description, source, state, error, note },
    progress: downloaded ?? panel.progress,
    status: describeStatus(awaited),
    ...(fitted && {
      ...figuresOf(fitted.trial),
      tree: fitted.trial.tree,
      evidence: fitted.evidence,
      backend: fitted.backend,
    }),
  };
}
