import type { ReactElement } from "react";
import { isShare } from "../../evaluate/metric-kinds.ts";
import { mean } from "../../evaluate/metrics.ts";
import type { ViewProps } from "../../study/compare/comparison.ts";
import type { Importance } from "../../study/inspect/importance.ts";
import { sideName } from "../../study/sides.ts";
import { formatLead, metricName } from "../../study/wording.ts";
import { countOf, formatCount, weightedBy } from "../../tree/format.ts";
import { Matrix, type MatrixCell } from "../../views/charts/Matrix.tsx";
import { Failure, Scroller, Tile } from "../parts.tsx";
import { useAnswer } from "../use-answer.ts";

/** The permutation importance of some columns to each tree, filled in a tree at a time. */
export function Importances({
  study,
  trees,
  columns,
}: Omit<ViewProps, "candidates"> & { columns: string[] }): ReactElement {
  const { metric, testRows, trainRows } = study;
  const [side, total] = testRows > 0 ? (["test", testRows] as const) : (["train", trainRows] as const);
  const { data = [], error } = useAnswer<Importance[]>(
    async (run, { onChange }) => {
      const found: Importance[] = [];
      for (const { tree } of trees) {
        found.push(await run("findImportance", { tree, side }));
        onChange([...found]);
      }
      return found;
    },
    [trees, side],
  );

  const greatest = Math.max(0, ...data.flatMap(({ losses }) => [...losses.values()].map(mean)));
  const size = (loss: number): string => formatLead(loss, metric).replace("+", "");
  const cells = columns.map((column) =>
    trees.map((_, index): MatrixCell | null => {
      const losses = data[index]?.losses.get(column);
      if (!losses) return null;
      const loss = mean(losses);
      return {
        text: size(loss),
        strength: loss > 0 ? 0.1 + (0.9 * loss) / greatest : 0,
        description: `From ${size(Math.min(...losses))} to ${size(Math.max(...losses))} over ${losses.length} shuffles`,
      };
    }),
  );
  const { rows = total } = data[0] ?? {};
  const shuffled = `${rows < total ? `${formatCount(rows)} of ` : ""}the ${countOf(total, `${sideName(study, side)} row`)}${weightedBy(study.problem.weight)}`;
  const change = isShare(metric)
    ? `The points of ${metricName(metric)} lost`
    : `The rise in ${metricName(metric)}`;
  return (
    <Tile
      title="How much it matters"
      figure={
        !error &&
        data.length < trees.length &&
        `Shuffling: ${data.length} of ${countOf(trees.length, "tree")}`
      }
    >
      <p className="note">
        {change} when the feature is shuffled among {shuffled}.{" "}
        {side === "test"
          ? "At zero or below, it does not help."
          : "None are held out, so this also credits fitted noise."}
      </p>
      <Failure error={error} />
      <Scroller label="Permutation importance">
        <Matrix
          label="Permutation importance of each feature to each tree"
          rows={columns.map((label) => ({ label }))}
          columns={trees}
          cells={cells}
        />
      </Scroller>
    </Tile>
  );
}
