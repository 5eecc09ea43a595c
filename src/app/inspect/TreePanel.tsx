import { type ReactElement, useMemo, useState } from "react";
import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { messageOf } from "../../core/input-error.ts";
import { usesModel } from "../../learners/learner.ts";
import { formatScore, metricName } from "../../study/wording.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import type { Highlighting } from "../../views/diagram/use-highlight.ts";
import { TreeCard } from "../../views/TreeCard.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { cardOf, recoloured } from "../../workspace/card.ts";
import type { Panel } from "../../workspace/state.ts";
import { PanelActions } from "../shell/PanelActions.tsx";
import { notify, openDialog, useWorkspace, workspace } from "../store/app.ts";
import { ExportMenu } from "./ExportMenu.tsx";
import type { InspectorStart } from "./Inspector.tsx";
import type { Subject } from "./subject.ts";

const Inspector = lazyExport(() => import("./Inspector.tsx"), "Inspector");
const Editor = lazyExport(() => import("../../screens/edit/Editor.tsx"), "Editor");

interface TreePanelProps extends Highlighting {
  panel: Panel;
  panels: Panel[];
}

/** One tree's card, and the large view that opens from it. */
export function TreePanel({ panel: given, panels, ...highlighting }: TreePanelProps): ReactElement {
  const page = useWorkspace(({ comparison }) =>
    given.configuration || given.origin ? undefined : comparison?.candidates[0].tree,
  );
  const panel = useMemo(() => recoloured(given, page), [given, page]);
  const { label, state, fitted, configuration, origin } = panel;
  const mergeLeaves = useWorkspace(({ settings }) => settings.mergeLeaves);
  const canRefit = useWorkspace(({ study }) =>
    Boolean((configuration || origin) && study?.testRows && study.testFile === undefined),
  );
  const isPick = useWorkspace(
    ({ findings }) => configuration && findings?.verdict.pick === configuration.learner.id,
  );
  const lead = useWorkspace(
    useShallow(({ findings, study }) => {
      const score =
        findings?.outcome && findings.standings.find(({ trial }) => trial === fitted?.trial)?.card.score;
      if (!study || score === undefined || Number.isNaN(score)) return undefined;
      return {
        value: formatScore(score, study.metric),
        label: `cross-validated ${metricName(study.metric)}`,
      };
    }),
  );
  const model = useWorkspace(({ modelStatus }) => (usesModel(configuration) ? modelStatus : undefined));
  const [opening, setOpening] = useState<InspectorStart>();
  const shown = state === "error" ? undefined : fitted;
  // A tree that is being replaced no longer answers the page's settings, so it cannot stay open.
  const ready = state === "done" ? fitted : undefined;
  if (opening && !ready) setOpening(undefined);
  const isEditing = useEditing((editing) => editing.panel === panel.id);
  const edit = (subject: Subject): void => {
    setOpening(undefined);
    void startEditing(subject);
  };
  const onRefit = (): void => {
    stopEditing();
    setOpening({ allRows: true });
  };

  return (
    <>
      <TreeCard
        {...cardOf(panel, panels, mergeLeaves, model, lead)}
        badge={isPick && ready ? "Our pick" : undefined}
        {...highlighting}
        onSelect={(node) => setOpening({ node })}
        actions={
          shown && (
            <ExportMenu
              subject={{ panel, fitted: shown }}
              label={`Export, edit or enlarge the ${label} tree`}
              icon="more"
              variant="quiet"
              firstItems={[
                { label: "Open large", disabled: !ready, onSelect: () => setOpening({}) },
                {
                  label: origin ? "Edit" : "Edit a copy",
                  disabled: !(configuration ? ready : ready?.aligned),
                  onSelect: () => edit({ panel, fitted: shown }),
                },
                { label: "Embed…", onSelect: () => openDialog({ kind: "embed", panel: panel.id }) },
              ]}
              onRefit={canRefit ? onRefit : undefined}
            />
          )
        }
      >
        {!configuration && !origin && shown && (
          <TreeLegend tree={shown.trial.tree} hasCharts={shown.evidence !== undefined} />
        )}
        <PanelActions panel={panel} />
      </TreeCard>
      {opening && ready && (
        <Boundary>
          <Inspector
            panel={panel}
            fitted={ready}
            opening={opening}
            onEdit={edit}
            onClose={() => setOpening(undefined)}
          />
        </Boundary>
      )}
      {isEditing && ready?.aligned && (
        <Boundary>
          <Editor
            panel={panel}
            fitted={ready}
            exportTool={(unfolding) => (
              <ExportMenu
                label="Export"
                variant="primary"
                subject={{ panel, fitted: ready, unfolding, isInEditor: true }}
                onRefit={canRefit ? onRefit : undefined}
              />
            )}
            onClose={stopEditing}
          />
        </Boundary>
      )}
    </>
  );
}

/** The id of the panel whose tree is open in the editor. */
const useEditing = create<{ panel?: string }>(() => ({}));

/** Opens the editor on a panel's tree if that is a copy already, and otherwise on a copy of the one on screen. */
async function startEditing(subject: Subject): Promise<void> {
  const { panel } = subject;
  try {
    const [{ addCopy }, { treeToExport }] = await Promise.all([
      import("../../workspace/editor.ts"),
      import("./exported.ts"),
    ]);
    useEditing.setState({
      panel: panel.origin ? panel.id : await addCopy(workspace, panel, treeToExport(subject)),
    });
  } catch (error) {
    notify({ tone: "error", text: `Could not edit ${panel.label}. ${messageOf(error)}` });
  }
}

function stopEditing(): void {
  useEditing.setState({ panel: undefined });
}
