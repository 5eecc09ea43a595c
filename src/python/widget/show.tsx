// The live trees of a notebook: `<copse-demo>`, with a button on each card that opens the app's editor.
import { type ReactElement, useEffect } from "react";
import { createPortal } from "react-dom";
import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import { messageOf } from "../../core/input-error.ts";
import { define, type StartContents } from "../../embed/base-element.ts";
import { start } from "../../embed/demo/start.tsx";
import { CopseDemo } from "../../embed/demo-element.ts";
import { Editor } from "../../screens/edit/Editor.tsx";
import { useShell } from "../../screens/shell.ts";
import { saveTree } from "../../tree/file.ts";
import type { Tree } from "../../tree/tree.ts";
import { Button } from "../../ui/Button.tsx";
import { addCopy } from "../../workspace/editor.ts";
import type { Panel } from "../../workspace/state.ts";

export interface Comparison {
  attributes: Record<string, string>;
  trees: { name: string; tree: Tree }[];
}

type OnEdit = (name: string, json: string) => void;

const TAG = "copse-notebook";

class NotebookDemo extends CopseDemo {
  onEdit: OnEdit = () => {};
  /** The user's own trees by name, as last edited. */
  own = new Map<string, Tree>();

  /** An element starts afresh when its cell is moved, and must then get its edited trees back. */
  override connectedCallback(): void {
    this.setAttribute("own-trees", JSON.stringify([...this.own].map(([name, tree]) => ({ name, tree }))));
    super.connectedCallback();
  }

  protected override async load(): Promise<StartContents> {
    const onEdit = (name: string, tree: Tree): void => {
      this.own.set(name, tree);
      this.onEdit(name, saveTree(tree));
    };
    return (mount) => start({ ...mount, CardButtons: editButton(mount.container, onEdit) });
  }
}

/** `rows` has a Parquet file for each attribute that names one. */
export function show(
  { attributes, trees }: Comparison,
  rows: Record<string, DataView>,
  onEdit: OnEdit,
  signal: AbortSignal,
): HTMLElement {
  define(TAG, NotebookDemo);
  const element = document.createElement(TAG) as NotebookDemo;
  Object.assign(element, { onEdit, own: new Map(trees.map(({ name, tree }) => [name, tree])) });
  // Other controls would let the page drift from what Python holds. WebAssembly grows the very trees that Python has.
  for (const [name, value] of Object.entries({ ...attributes, controls: "view", backend: "wasm" }))
    element.setAttribute(name, value);
  for (const [name, bytes] of Object.entries(rows)) {
    const url = URL.createObjectURL(new Blob([bytes as BlobPart]));
    signal.addEventListener("abort", () => URL.revokeObjectURL(url));
    element.setAttribute(name, `${url}#${name === "src" ? "frame" : "the test set"}`);
  }
  element.style.marginBlock = "4px";
  return element;
}

/** The button for one element's cards, of which one at a time has its editor open. */
function editButton(
  container: HTMLElement,
  onEdit: (name: string, tree: Tree) => void,
): (props: { panel: Panel }) => ReactElement {
  const editing = createStore<{ open?: string; fault?: [panel: string, text: string] }>(() => ({}));
  const dialogs = container.insertAdjacentElement("afterend", document.createElement("div")) as HTMLElement;
  dialogs.style.display = "contents";
  const close = (): void => editing.setState({}, true);

  return function EditButton({ panel }) {
    const { workspace } = useShell();
    const { open, fault } = useStore(editing);
    const { id, label, origin, state } = panel;
    const fitted = state === "done" ? panel.fitted : undefined;
    const tree = fitted?.trial.tree;
    useEffect(() => {
      if (origin && tree) onEdit(label, tree);
    }, [origin, label, tree]);
    const edit = async (): Promise<void> => {
      try {
        if (tree) editing.setState({ open: origin ? id : await addCopy(workspace, panel, tree) }, true);
      } catch (error) {
        editing.setState({ fault: [id, messageOf(error)] });
      }
    };
    const whereItGoes = () => (
      <span className="note">
        In Python: <code>.trees[{JSON.stringify(label)}]</code>
      </span>
    );
    return (
      <>
        {fault?.[0] === id && <span role="alert">{fault[1]}</span>}
        <Button
          small
          variant="quiet"
          style={{ alignSelf: "center" }}
          aria-label={`Edit the ${label} tree`}
          disabled={!tree}
          onClick={edit}
        >
          Edit
        </Button>
        {/* Outside the card, whose styles are not meant for it. */}
        {open === id &&
          fitted &&
          createPortal(<Editor {...{ panel, fitted }} exportTool={whereItGoes} onClose={close} />, dialogs)}
      </>
    );
  };
}
