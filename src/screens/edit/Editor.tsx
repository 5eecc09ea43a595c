import { type ReactElement, type ReactNode, useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import type { Fitted } from "../../runtime/workers/queries.ts";
import { nodeAt, pathTo, surviving } from "../../tree/edit.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { Unfolding } from "../../views/diagram/outline.ts";
import { LargeView } from "../../views/explorer/LargeView.tsx";
import { TreeExplorer } from "../../views/explorer/TreeExplorer.tsx";
import { TreeEditor } from "../../workspace/editor.ts";
import type { Panel } from "../../workspace/state.ts";
import { useShell } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import { NodeEditor } from "./NodeEditor.tsx";
import { Scores } from "./Scores.tsx";
import "./editor.css";

interface EditorProps {
  panel: Panel;
  fitted: Fitted;
  /** The shell's own way to take the tree away, as it is folded. */
  exportTool: (unfolding?: Unfolding) => ReactNode;
  onClose: () => void;
}

/** By panel, so that undo outlasts the dialog. */
const editors = new Map<string, TreeEditor>();

/** The large view of a tree of the user's own, with the means to change it. */
export function Editor({ panel, fitted, exportTool, onClose }: EditorProps): ReactElement {
  const { workspace } = useShell();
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
    <div className="row editor-tools">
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
      {exportTool(unfolding)}
    </div>
  );
  return (
    <Dialog title={label} size="full" toolbar={toolbar} onClose={onClose}>
      <div className="editor" aria-busy={working !== undefined}>
        <LargeView
          {...{ tree, evidence: shown.evidence, wrongWays: shown.wrongWays }}
          label={`${label} tree`}
          selected={node}
          onSelect={(node) => setChosen(pathTo(tree, node))}
          onFold={setUnfolding}
          keepsView
          zoomOnWheel
          controls={<NodeEditor fitted={fitted} at={at} editor={editor} />}
          beside={
            showsOriginal &&
            origin &&
            original && (
              <figure>
                <figcaption className="note">The original</figcaption>
                <TreeExplorer
                  tree={origin}
                  label="The original tree"
                  evidence={original.evidence}
                  zoomOnWheel
                />
              </figure>
            )
          }
        >
          {() => (
            <Scores edited={shown.trial} original={original?.trial}>
              <Switch label="Show the original" checked={showsOriginal} onChange={setShowsOriginal} />
            </Scores>
          )}
        </LargeView>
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

function useUndoKeys(editor: TreeEditor): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      // Text that is being typed has an undo of its own.
      if ((event.composedPath()[0] as Element).matches('[data-typing="true"], [type="search"]')) return;
      event.preventDefault();
      void (key === "y" || event.shiftKey ? editor.redo() : editor.undo());
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [editor]);
}
