import { InputError } from "../../core/input-error.ts";
import { scoreTree } from "../../evaluate/score.ts";
import type { Problem } from "../../study/problem.ts";
import type { TreeEvidence } from "../../study/summaries/evidence.ts";
import { nodeEvidence } from "../../study/summaries/node-evidence.ts";
import { featuresFor } from "../../table/conform.ts";
import { type Dataset, gather } from "../../table/dataset.ts";
import { usedColumns } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import type { QueryContext } from "../workers/query.ts";

export interface SavedTreeScores {
  trainScore: number;
  testScore: number | null;
  /** Only where the rows seem to be the tree's own, since other rows would contradict its counts. */
  evidence?: TreeEvidence;
}

/** Scores a tree that was grown elsewhere on this table's hold-out. Throws an `InputError` if it does not apply. */
export function scoreSavedTree(
  { table, prepare }: QueryContext,
  { problem, tree }: { problem: Problem; tree: Tree },
): SavedTreeScores {
  const prepared = prepare(problem);
  if (tree.target.name !== problem.target || tree.task !== prepared.data.target.task) {
    throw new InputError(
      `It predicts "${tree.target.name}" (${tree.task}), which is not the present target.`,
    );
  }
  const used = usedColumns(tree);
  const features = featuresFor(
    table,
    tree.columns.filter(({ name }) => used.has(name)),
  );
  const conform = (side: Dataset, rows: Int32Array): Dataset => {
    const tableRows = rows.map((row) => prepared.tableRows[row]);
    return {
      ...side,
      features: features.map(({ schema, values }) => ({ schema, values: gather(values, tableRows) })),
    };
  };
  const train = conform(prepared.train, prepared.trainRows);
  const test = conform(prepared.test, prepared.testRows);
  const classes = train.target.task === "classification" ? train.target.classes : [];
  const isOwnData =
    tree.nodes[0].rows === train.rows && JSON.stringify(classes) === JSON.stringify(tree.classes);
  return {
    trainScore: scoreTree(tree, train),
    testScore: test.rows > 0 ? scoreTree(tree, test) : null,
    evidence: isOwnData ? nodeEvidence(tree, train) : undefined,
  };
}
