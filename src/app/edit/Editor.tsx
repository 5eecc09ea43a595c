import { type ReactElement, useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import type { Fitted } from "../../runtime/workers/queries.ts";
import { useAnswer } from "../../screens/use-answer.ts";
import { quoted } from "../../table/wording.ts";
import { nodeAt, pathTo } from "../../tree/edit.ts";
import type { Tree } from "../../tree/tree.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { NodeDetails } from "../../views/details/NodeDetails.tsx";
import type { Unfolding } from "../../views/diagram/outline.ts";
import { TreeExplorer } from "../../views/explorer/TreeExplorer.tsx";
import { RatesTable } from "../../views/RatesTable.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { TreeEditor } from "../../workspace/editor.ts";
import type { Panel } from "../../workspace/state.ts";
import { ExportMenu } from "../inspect/ExportMenu.tsx";
import { workspace } from "../store/app.ts";
import { NodeEditor } from "./NodeEditor.tsx";
import { Scores } from "./Scores.tsx";
import "../inspect/inspector.css";
import "./editor.css";

interface EditorProps {
  panel: Panel;
  fitted: Fitted;
  /** Opens the tree as counted on all the rows, where some are held out. */
  onRecount?: () => void;
  onClose: () => void;
}

/** By panel, so that undo outlasts the dialog. */
const editors = new Map<string, TreeEditor>();

/** The large view of a tree of the user's own, with the means to change it. */
export function Editor({ panel, fitted, onRecount, onClose }: EditorProps): ReactElement {
  const { id, label, origin } = panel;
  const editor = editors.get(id) ?? new TreeEditor(workspace, id);
  editors.set(id, editor);
  const { past, future, preview, working, outcome } = useStore(editor.store);
  const { data: original } = useAnswer((run) => origin && run("scoreSavedTree", origin), [origin]);
  const [showsOriginal, setShowsOriginal] = useState(false);
  const [chosen, setChosen] = useState<number[]>([]);
  const [unfolding, setUnfolding] = useState<Unfolding>();
  useUndoKeys(editor);
  // By the next opening the rows may be others, and the last step's figures with them.
  useEffect(() => () => editor.store.setState({ outcome: undefined }), [editor]);

  const shown = preview ?? fitted;
  const { tree } = shown.trial;
  const at = useMemo(() => surviving(fitted.trial.tree, chosen), [fitted, chosen]);
  const node = nodeAt(tree, surviving(tree, at));

  const stepButton = (step: "undo" | "redo", name: string, keys: string, steps: number): ReactElement => (
    <IconButton
      icon={step}
      label={name}
      title={`${name} (${keys})`}
      aria-disabled={steps === 0}
      onClick={() => editor[step]()}
    />
  );
  const toolbar = (
    <div className="row inspector-tools editor-tools">
      {stepButton("undo", "Undo", "Ctrl+Z", past.length)}
      {stepButton("redo", "Redo", "Ctrl+Shift+Z", future.length)}
      <Button
        title="Make every unlocked threshold easy to remember"
        onClick={() => editor.edit({ round: true })}
      >
        Round thresholds
      </Button>
      <Button
        title="Improve every unlocked split, around the locked ones"
        onClick={() => editor.edit({ optimise: true })}
      >
        Optimise with TAO
      </Button>
      <ExportMenu
        label="Export"
        variant="primary"
        subject={{ panel, fitted, unfolding, isInEditor: true }}
        onRefit={onRecount}
      />
    </div>
  );
  return (
    <Dialog title={label} size="full" toolbar={toolbar} onClose={onClose}>
      <div className="inspector editor" aria-busy={working !== undefined}>
        <div className="inspector-tree">
          <div className="editor-trees">
            <TreeExplorer
              tree={tree}
              label={`${label} tree`}
              evidence={shown.evidence}
              wrongWays={shown.wrongWays}
              selected={node}
              onSelect={(node) => setChosen(pathTo(tree, node))}
              takeFocus
              keepsView
              onFold={setUnfolding}
              zoomOnWheel
            />
            {showsOriginal && origin && original && (
              <figure>
                <figcaption>The original</figcaption>
                <TreeExplorer
                  tree={origin}
                  label="The original tree"
                  evidence={original.evidence}
                  zoomOnWheel
                />
              </figure>
            )}
          </div>
          <TreeLegend tree={tree} hasCharts={shown.evidence !== undefined} />
        </div>
        <section className="copse-details" aria-label="The chosen node">
          <NodeEditor fitted={fitted} at={at} editor={editor} />
          <NodeDetails
            tree={tree}
            node={node}
            content={tree.nodes[node]}
            wrongWay={shown.wrongWays?.[node]}
          />
        </section>
        <section className="row editor-scores" aria-label="Scores">
          <Scores edited={shown.trial} original={original?.trial} />
          {shown.trial.rates && (
            <RatesTable
              lines={[
                { label: "Edited", rates: shown.trial.rates },
                { label: "Original", rates: original?.trial.rates },
              ]}
            />
          )}
          <div>
            <Switch label="Show the original" checked={showsOriginal} onChange={setShowsOriginal} />
            <p className="copse-detail-note">
              {shown.trial.testScore === null
                ? "No rows are held out, so every edit is judged on the rows that it was made for."
                : "Editing while you watch the test score fits the test rows too, so that score will flatter this tree."}{" "}
              It takes no part in the verdict.
              {shown.trial.rates && (
                <InOrder>{` The rates are for ${quoted(shown.trial.rates.positive)} in the test file, with 95% intervals.`}</InOrder>
              )}
            </p>
          </div>
        </section>
        <div className="inline editor-status">
          <p role="status" data-refusal={outcome?.isRefusal}>
            {outcome?.text ??
              (fitted.evidence ? "Choose a node to change it." : "Its counts are of other training rows.")}
          </p>
          {!fitted.evidence && (
            <Button small onClick={() => editor.edit({ recount: true })}>
              Recount
            </Button>
          )}
          {working && (
            <Button small className="editor-stop" onClick={() => working.abort()}>
              Working… Stop
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** As much of a path as the tree still has. */
function surviving({ nodes }: Tree, path: number[]): number[] {
  let node: number | undefined = 0;
  return path.filter((child) => {
    node = node === undefined ? node : nodes[node].children?.[child];
    return node !== undefined;
  });
}

function useUndoKeys(editor: TreeEditor): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      // Text that is being typed has an undo of its own.
      if ((event.target as Element).matches('[data-typing="true"], [type="search"]')) return;
      event.preventDefault();
      void (key === "y" || event.shiftKey ? editor.redo() : editor.undo());
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [editor]);
}
