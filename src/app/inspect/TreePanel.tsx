import { type ReactElement, useMemo, useState } from "react";
import { create } from "zustand";
import { messageOf } from "../../core/input-error.ts";
import { usesModel } from "../../learners/learner.ts";
import type { Tree } from "../../tree/tree.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { Button, IconButton } from "../../ui/Button.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { TreeCard } from "../../views/TreeCard.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { cardOf, recoloured } from "../../workspace/card.ts";
import type { Panel } from "../../workspace/state.ts";
import { PanelActions } from "../shell/PanelActions.tsx";
import { notify } from "../store/notices.ts";
import { useWorkspace, workspace } from "../store/workspace.ts";
import { ExportMenu } from "./ExportMenu.tsx";
import type { InspectorStart } from "./Inspector.tsx";

const Inspector = lazyExport(() => import("./Inspector.tsx"), "Inspector");
const Editor = lazyExport(() => import("../edit/Editor.tsx"), "Editor");

/** One tree's card, and the large view that opens from it. */
export function TreePanel({ panel: given, panels }: { panel: Panel; panels: Panel[] }): ReactElement {
  const page = useWorkspace(({ comparison }) =>
    given.configuration || given.origin ? undefined : comparison?.candidates[0].tree,
  );
  const panel = useMemo(() => recoloured(given, page), [given, page]);
  const { label, state, fitted, configuration, origin } = panel;
  const mergeLeaves = useWorkspace(({ settings }) => settings.mergeLeaves);
  const canRefit = useWorkspace(({ study }) =>
    Boolean((configuration || origin) && study?.testRows && study.testFile === undefined),
  );
  const isChosen = useWorkspace(
    ({ findings }) => configuration && findings?.verdict.pick === configuration.learner.id,
  );
  const model = useWorkspace(({ modelStatus }) => (usesModel(configuration) ? modelStatus : undefined));
  const highlight = useHovered(({ columns }) => columns);
  const [opening, setOpening] = useState<InspectorStart>();
  const shown = state === "error" ? undefined : fitted;
  // A tree that is being replaced no longer answers the page's settings, so it cannot stay open.
  const ready = state === "done" ? fitted : undefined;
  if (opening && !ready) setOpening(undefined);
  const isEditing = useEditing((editing) => editing.panel === panel.id);
  const edit = (): void => {
    setOpening(undefined);
    if (ready) void startEditing(panel, ready.trial.tree);
  };
  const onRefit = (): void => {
    stopEditing();
    setOpening({ allRows: true });
  };

  return (
    <>
      <TreeCard
        {...cardOf(panel, panels, mergeLeaves, model)}
        badge={isChosen && ready ? "Our pick" : undefined}
        highlight={highlight}
        onHighlight={hover}
        onSelect={(node) => setOpening({ node })}
        actions={
          shown && (
            <>
              <ExportMenu
                subject={{ panel, fitted: shown }}
                label={`Export the ${label} tree`}
                icon="download"
                variant="quiet"
                onRefit={canRefit ? onRefit : undefined}
              />
              <IconButton
                icon="expand"
                label={`Open the ${label} tree`}
                title="Open large"
                onClick={() => setOpening({})}
              />
            </>
          )
        }
      >
        {!configuration && !origin && shown && (
          <TreeLegend tree={shown.trial.tree} hasCharts={shown.evidence !== undefined} />
        )}
        <PanelActions panel={panel} />
        {(configuration ? ready : ready?.aligned) && (
          <Button
            small
            variant="quiet"
            className="card-edit"
            aria-label={`Edit ${origin ? "" : "a copy of "}the ${label} tree`}
            onClick={edit}
          >
            {origin ? "Edit" : "Edit a copy"}
          </Button>
        )}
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
            onRecount={canRefit ? onRefit : undefined}
            onClose={stopEditing}
          />
        </Boundary>
      )}
    </>
  );
}

/** The columns of the split under the pointer or the focus, which light up in every tree. */
const useHovered = create<{ columns: readonly string[] }>(() => ({ columns: [] }));

function hover(columns: readonly string[]): void {
  if (columns.length + useHovered.getState().columns.length > 0) useHovered.setState({ columns });
}

/** The id of the panel whose tree is open in the editor. */
const useEditing = create<{ panel?: string }>(() => ({}));

/** Opens the editor on a panel's tree if that is a copy already, and otherwise on a new copy. */
async function startEditing(panel: Panel, tree: Tree): Promise<void> {
  try {
    const { addCopy } = await import("../../workspace/editor.ts");
    useEditing.setState({ panel: panel.origin ? panel.id : await addCopy(workspace, panel, tree) });
  } catch (error) {
    notify({ tone: "error", text: `Could not edit ${panel.label}. ${messageOf(error)}` });
  }
}

function stopEditing(): void {
  useEditing.setState({ panel: undefined });
}
