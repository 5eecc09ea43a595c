import { memo, type ReactElement } from "react";
import { inOrder } from "../../core/direction.ts";
import type { Fitted } from "../../runtime/workers/queries.ts";
import type { Edit } from "../../study/edit/editing.ts";
import { formatAmount } from "../../tree/amounts.ts";
import { draftsOf } from "../../tree/assemble.ts";
import type { SplitChoice } from "../../tree/chosen-split.ts";
import { describeBranches } from "../../tree/describe.ts";
import { leavesIn, nodeAt } from "../../tree/edit.ts";
import { leafCount } from "../../tree/shape.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { TreeEditor } from "../../workspace/editor.ts";
import { Rivals } from "../Rivals.tsx";
import { useWorkspace } from "../shell.ts";
import { CutEditor } from "./CutEditor.tsx";
import { LevelsEditor } from "./LevelsEditor.tsx";
import { Regrow } from "./Regrow.tsx";
import { TypedField } from "./TypedField.tsx";

interface NodeEditorProps {
  fitted: Fitted;
  at: number[];
  editor: TreeEditor;
}

/** All that can be done to one node. It shows the tree as last edited, so it holds still while a cut is dragged. */
export const NodeEditor = memo(function NodeEditor({ fitted, at, editor }: NodeEditorProps): ReactElement {
  const { trial, evidence } = fitted;
  const { tree } = trial;
  const node = nodeAt(tree, at);
  const { split, locked = false } = tree.nodes[node];
  const edit = (change: Edit): Promise<void> => editor.edit({ at, ...change });
  const column = split && "column" in split ? split.column : "";
  const adjust = (choice: Partial<SplitChoice>): Promise<void> => edit({ split: { column, ...choice } });

  const features = useWorkspace(({ study }) => study?.features) ?? [];
  const columns = [...new Set([column, ...features.map(({ name }) => name)])];
  const blank = split ? "A weighted sum" : "Choose a column…";
  return (
    <>
      <section className="copse-detail editor-controls">
        {!split && <Label tree={tree} leaf={tree.nodes[node]} onChange={(label) => edit({ label })} />}
        <fieldset className="stack" disabled={locked} aria-label="The split">
          <Select
            label="Split on"
            value={column}
            options={columns.map((value) => ({ value, label: value || blank, disabled: !value }))}
            onChange={(column) => edit({ split: { column } })}
          />
          {split?.kind === "threshold" && (
            <CutEditor
              key={`${at} ${column}`}
              {...{ tree, node, split, evidence }}
              onDrag={(threshold) => editor.preview({ at, split: { column, threshold } })}
              onChange={(threshold) => adjust({ threshold })}
            />
          )}
          {split?.kind === "category" && (
            <LevelsEditor
              key={`${at} ${column}`}
              {...{ tree, split }}
              onChange={(groups) => adjust({ groups })}
            />
          )}
          {split && "missing" in split && (
            <Select
              label="Missing values go with"
              value={split.missing}
              options={describeBranches(tree, split, 2).map((label, value) => ({
                value,
                label: inOrder(label),
              }))}
              onChange={(missing) => adjust({ missing })}
            />
          )}
        </fieldset>
        <div className="inline editor-row">
          <Switch
            label="Lock this split"
            hint="Rounding, regrowing and TAO leave a locked split as it is"
            checked={locked}
            disabled={!split}
            onChange={(lock) => edit({ lock })}
          />
          <Button small aria-disabled={!split || locked} onClick={() => edit({ prune: true })}>
            Prune to a leaf
          </Button>
        </div>
        <Regrow
          depth={at.length}
          otherLeaves={leafCount(tree) - leavesIn(draftsOf(tree)[node])}
          onRegrow={(regrow) => edit({ regrow })}
        />
      </section>
      <Rivals tree={tree} node={node} onChoose={(column) => edit({ split: { column } })} />
    </>
  );
});

interface LabelProps {
  tree: Tree;
  leaf: TreeNode;
  onChange: (label: string | null) => void;
}

function Label({ tree, leaf: { prediction, labelled, linear }, onChange }: LabelProps): ReactElement {
  if (tree.task === "regression") {
    return (
      <TypedField
        label="Predict"
        column={tree.target}
        value={labelled && Number(prediction)}
        placeholder={
          linear
            ? "by its formula"
            : `the mean${labelled ? "" : `, ${formatAmount(tree, Number(prediction))}`}`
        }
        onChange={(text) => onChange(text.trim() || null)}
      />
    );
  }
  const options = [
    { value: -1, label: labelled ? "As its rows say" : `${prediction}, as its rows say` },
    ...tree.classes.map((label, value) => ({ value, label: inOrder(label) })),
  ];
  return (
    <Select
      label="Predict"
      value={labelled ? tree.classes.indexOf(String(prediction)) : -1}
      options={options}
      onChange={(label) => onChange(tree.classes[label] ?? null)}
    />
  );
}
