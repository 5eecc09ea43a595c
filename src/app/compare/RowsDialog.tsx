import { type ReactElement, useMemo, useState } from "react";
import { allColumnsOf } from "../../screens/columns.ts";
import { Prediction } from "../../screens/Prediction.tsx";
import { Failure, Scroller } from "../../screens/parts.tsx";
import { usePicks } from "../../screens/picks.ts";
import { useAnswer } from "../../screens/use-answer.ts";
import { useLatest } from "../../screens/use-latest.ts";
import type { Scored } from "../../study/compare/comparison.ts";
import type { RowFilter } from "../../study/inspect/examining.ts";
import type { Side } from "../../study/problem/problem.ts";
import { SIDE_NAMES } from "../../study/wording.ts";
import { formatSpread } from "../../tree/amounts.ts";
import { formatCount } from "../../tree/format.ts";
import type { Tree } from "../../tree/tree.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { ColumnHeads, TextCells } from "../../ui/TextCells.tsx";

export interface RowsShown {
  title: string;
  trees: Scored[];
  filter: RowFilter;
}

interface RowsDialogProps extends RowsShown {
  side: Side;
  onClose: () => void;
}

const PAGE = 50;
const MOST_COLUMNS = 20;

/** The rows behind a cell of a matrix, or a tree's worst misses, with the columns that the trees use first. */
export function RowsDialog({ title, trees, filter, side, onClose }: RowsDialogProps): ReactElement {
  const [, pick] = usePicks();
  const [from, setFrom] = useState(0);
  const wanted = useMemo(() => allColumnsOf(trees).slice(0, MOST_COLUMNS), [trees]);
  const { data, error } = useAnswer(
    (run) =>
      run("listRows", {
        side,
        trees: trees.map(({ tree }) => tree),
        filter,
        columns: wanted,
        from,
        count: PAGE,
      }),
    [side, trees, filter, wanted, from],
  );
  const { total = 0, hasIdentifier = false, columns = [], rows = [] } = useLatest(data) ?? {};
  // The identifier comes before the answers, and the other columns after them.
  const first = Number(hasIdentifier);
  const [before, after] = [columns.slice(0, first), columns.slice(first)];

  const footer = (
    <>
      <span className="analysis-note rows-count" role="status">
        {total > 0 &&
          `${formatCount(from + 1)} to ${formatCount(Math.min(from + PAGE, total))} of ${formatCount(total)} ${SIDE_NAMES[side]} rows. Choose a row's number to trace it.`}
      </span>
      {total > PAGE && (
        <>
          <Button disabled={from === 0} onClick={() => setFrom(from - PAGE)}>
            Previous
          </Button>
          <Button disabled={from + PAGE >= total} onClick={() => setFrom(from + PAGE)}>
            Next
          </Button>
        </>
      )}
    </>
  );
  return (
    <Dialog title={title} size="large" onClose={onClose} footer={footer}>
      <Failure error={error} />
      <Scroller label="Rows">
        <table className="analysis-table rows-table">
          <thead>
            <tr>
              <th scope="col">Row</th>
              <ColumnHeads columns={before} />
              <th scope="col">Actual</th>
              {trees.map(({ id, label }) => (
                <th key={id} scope="col">
                  {label}
                </th>
              ))}
              {filter === "worst" && <th scope="col">Miss</th>}
              <ColumnHeads columns={after} />
            </tr>
          </thead>
          <tbody>
            {rows.map(({ number, actual, predicted, cells }) => (
              <tr key={number}>
                <th scope="row">
                  <button
                    type="button"
                    className="text-button"
                    aria-label={`Trace row ${number}`}
                    onClick={() => pick({ view: "trace", row: number, typed: undefined })}
                  >
                    {number}
                  </button>
                </th>
                <TextCells columns={before} cells={cells} />
                <td>
                  <Prediction tree={trees[0].tree} value={actual} />
                </td>
                {trees.map(({ id, tree }, index) => (
                  <td key={id}>
                    <Prediction tree={tree} value={predicted[index]} />
                  </td>
                ))}
                {filter === "worst" && <td>{describeMiss(trees[0].tree, predicted[0] - actual)}</td>}
                <TextCells columns={after} cells={cells.slice(first)} />
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Dialog>
  );
}

function describeMiss(tree: Tree, miss: number): string {
  if (miss === 0) return "None";
  const [over, under] = tree.target.type === "date" ? ["late", "early"] : ["high", "low"];
  return `${formatSpread(tree, Math.abs(miss))} too ${miss > 0 ? over : under}`;
}
