import { usesModel } from "../learners/learner.ts";
import type { ModelStatus } from "../runtime/model/client.ts";
import { describeStatus } from "../runtime/model/status.ts";
import type { Fitted } from "../runtime/workers/queries.ts";
import { isSameTree } from "../tree/same.ts";
import type { Tree } from "../tree/tree.ts";
import type { Unfolding } from "../views/diagram/outline.ts";
import { inColorsOf } from "../views/palette.ts";
import type { TreeCardProps } from "../views/TreeCard.tsx";
import { figuresOf, whyOneAnswer } from "../views/trial-figures.ts";
import type { Panel } from "./state.ts";

/** A panel as its card shows it, in the app and in an element alike. */
export function cardOf(
  panel: Panel,
  panels: readonly Panel[],
  mergeLeaves?: boolean,
  model?: ModelStatus,
  lead?: TreeCardProps["score"],
): TreeCardProps {
  const { id, label, description, source, configuration, state, error, note } = panel;
  const fitted = state === "error" ? undefined : panel.fitted;
  const awaited = usesModel(configuration) ? model : undefined;
  const downloaded =
    awaited?.phase === "downloading" && awaited.total ? awaited.loaded / awaited.total : undefined;
  return {
    learner: configuration?.learner.id ?? id,
    ...{ label, description, source, state, error, mergeLeaves },
    notes: [fitted && whyOneAnswer(fitted.trial.tree), note],
    progress: downloaded ?? panel.progress,
    sameAs: twinOf(panel, panels)?.label,
    status: describeStatus(awaited),
    ...(fitted && {
      ...figuresOf(fitted.trial, mergeLeaves, lead),
      tree: fitted.trial.tree,
      evidence: fitted.evidence,
      wrongWays: fitted.wrongWays,
      backend: fitted.backend,
    }),
  };
}

/** The first panel before this one that shows the same tree with the same score. A copy comes after its original. */
function twinOf(panel: Panel, panels: readonly Panel[]): Panel | undefined {
  const trialOf = ({ state, fitted }: Panel) => (state === "done" ? fitted?.trial : undefined);
  const own = trialOf(panel);
  const ordered = panels.toSorted((a, b) => Number(Boolean(a.origin)) - Number(Boolean(b.origin)));
  return ordered
    .slice(
      0,
      ordered.findIndex(({ id }) => id === panel.id),
    )
    .find((earlier) => {
      const other = trialOf(earlier);
      return own && other?.testScore === own.testScore && isSameTree(own.tree, other.tree);
    });
}

/** A panel of the user's own, with each class in the colour that it has in `page`, one of the learners' trees. */
export function recoloured(panel: Panel, page?: Tree): Panel {
  const { fitted, configuration } = panel;
  if (!fitted || !page || configuration) return panel;
  return {
    ...panel,
    fitted: { ...fitted, trial: { ...fitted.trial, tree: inColorsOf(fitted.trial.tree, page) } },
  };
}

/** The tree that is being looked at or taken away. */
export interface Subject {
  panel: Panel;
  fitted: Fitted;
  /** Whether it was refitted with the held-out rows too. */
  allRows?: boolean;
  /** How the user has folded it, if they have. */
  unfolding?: Unfolding;
  /** The editor draws every leaf, whatever the page does. */
  isInEditor?: boolean;
}
