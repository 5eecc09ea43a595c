import { type ReactElement, useState } from "react";
import { Failure, Scroller } from "../../screens/parts.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import type { Problem, Side } from "../../study/problem/problem.ts";
import { formatCount } from "../../tree/format.ts";
import { columnsOfNode, lineageOf } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { Pager } from "../../ui/Pager.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { FigureTable, textColumns } from "../../views/FigureTable.tsx";
import { notifyError, useWorkspace, workspace } from "../store/app.ts";
import { withoutExtension } from "./subject.ts";

const PAGE = 20;
const MOST_COLUMNS = 16;

interface NodeRowsProps {
  problem: Problem;
  tree: Tree;
  node: number;
}

/** The rows that reach a node, a page at a time. The download has every row and column. */
export function NodeRows({ problem, tree, node }: NodeRowsProps): ReactElement {
  const table = useWorkspace((state) => state.table);
  const testFile = useWorkspace(({ study }) => study?.testFile);
  const sides = [
    { id: "train", label: "Training rows" },
    { id: "test", label: testFile === undefined ? "Test rows" : "Test-file rows" },
  ] as const;
  const [side, setSide] = useState<Side>("train");
  const [page, setPage] = useState({ node, side, from: 0 });
  const from = page.node === node && page.side === side ? page.from : 0;
  const { data, latest, error } = useAnswer(
    (run) => run("listNodeRows", { tree, node, side, columns: columnsToShow(tree, node), from, count: PAGE }),
    [tree, node, side, from],
    problem,
  );

  function save(): void {
    if (!table) return;
    const file = (side === "test" && testFile) || table.source.name;
    const name = `${withoutExtension(file)}-node-${node}-${side}.csv`;
    workspace
      .executor(table.closed, problem)("nodeRowsCsv", { tree, node, side })
      .then((csv) => download(name, csv), notifyError);
  }
  return (
    <section className="inspector-rows" aria-label="The node’s rows">
      <header className="row">
        <Tabs
          label="Which rows"
          tabs={problem.testShare > 0 || testFile !== undefined ? sides : sides.slice(0, 1)}
          value={side}
          onChange={setSide}
        />
        <Pager
          from={from}
          size={PAGE}
          total={latest?.total ?? 0}
          items="rows"
          onChange={(from) => setPage({ node, side, from })}
        />
        <Button small disabled={data?.total === 0} onClick={save}>
          Download CSV
        </Button>
      </header>
      <Failure error={error} />
      <Scroller label="Rows">
        <FigureTable
          className="table text-table"
          lines={latest?.rows ?? []}
          columns={[
            { title: "Row", cell: ({ number }) => formatCount(number) },
            ...textColumns(latest?.columns ?? []),
          ]}
        />
      </Scroller>
    </section>
  );
}

/** The target, then the columns that brought the rows here, then the rest. */
function columnsToShow(tree: Tree, node: number): string[] {
  const used = lineageOf(tree, node).flatMap((step) => columnsOfNode(tree.nodes[step]));
  const names = new Set([tree.target.name, ...used, ...tree.columns.map(({ name }) => name)]);
  return [...names].slice(0, MOST_COLUMNS);
}
