import { type ReactElement, useMemo, useState } from "react";
import type { Scored } from "../../study/compare/comparison.ts";
import { allColumnsOf } from "../../study/inspect/columns.ts";
import type { RowFilter } from "../../study/inspect/examining.ts";
import type { Side } from "../../study/problem/problem.ts";
import { sideName } from "../../study/sides.ts";
import { formatSpread } from "../../tree/amounts.ts";
import type { Tree } from "../../tree/tree.ts";
import { TextButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Pager } from "../../ui/Pager.tsx";
import { FigureTable, textColumns } from "../../views/FigureTable.tsx";
import { Prediction } from "../Prediction.tsx";
import { Failure, Scroller } from "../parts.tsx";
import { usePicks, useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";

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
  const testFile = useWorkspace((state) => state.study?.testFile);
  const [from, setFrom] = useState(0);
  const wanted = useMemo(() => allColumnsOf(trees).slice(0, MOST_COLUMNS), [trees]);
  const { latest, error } = useAnswer(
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
  const { total = 0, hasIdentifier = false, columns = [], rows = [] } = latest ?? {};
  // The identifier comes before the answers, and the other columns after them.
  const first = Number(hasIdentifier);
  const texts = textColumns(columns);
  type Row = (typeof rows)[number];
  const [{ tree }] = trees;
  const traceButton = ({ number }: Row): ReactElement => (
    <TextButton
      aria-label={`Trace row ${number}`}
      onClick={() =>
        pick({
          view: "trace",
          row: number,
          inTestFile: side === "test" && testFile !== undefined,
          typed: undefined,
        })
      }
    >
      {number}
    </TextButton>
  );

  const footer = (
    <>
      <span className="note">Choose a row's number to trace it.</span>
      <Pager
        from={from}
        size={PAGE}
        total={total}
        items={`${sideName({ testFile }, side)} rows`}
        onChange={setFrom}
      />
    </>
  );
  return (
    <Dialog title={title} size="large" onClose={onClose} footer={footer}>
      <Failure error={error} />
      <Scroller label="Rows">
        <FigureTable<Row>
          className="table text-table analysis-table rows-table"
          lines={rows}
          columns={[
            { title: "Row", cell: traceButton },
            ...texts.slice(0, first),
            { title: "Actual", cell: ({ actual }) => <Prediction tree={tree} value={actual} /> },
            ...trees.map(({ label, tree }, index) => ({
              title: label,
              cell: ({ predicted }: Row) => <Prediction tree={tree} value={predicted[index]} />,
            })),
            filter === "worst" && {
              title: "Miss",
              cell: ({ actual, predicted }) => describeMiss(tree, predicted[0] - Number(actual)),
            },
            ...texts.slice(first),
          ]}
        />
      </Scroller>
    </Dialog>
  );
}

function describeMiss(tree: Tree, miss: number): string {
  if (miss === 0) return "None";
  const [over, under] = tree.target.type === "date" ? ["late", "early"] : ["high", "low"];
  return `${formatSpread(tree, Math.abs(miss))} too ${miss > 0 ? over : under}`;
}
