import type { ReactElement } from "react";
import { describeCuts, thresholdsOf } from "../../study/compare/cuts.ts";
import type { ColumnStability, Stability } from "../../study/compare/stability.ts";
import { NO_FIGURE } from "../../study/wording.ts";
import type { ColumnSummary } from "../../table/summary.ts";
import { formatShare } from "../../tree/format.ts";
import { CutStrip } from "../../views/charts/CutStrip.tsx";

interface StabilityTableProps {
  stability: Stability;
  columns: ColumnStability[];
  summaries?: ColumnSummary[];
}

/** For each column, how often a learner's refits start with it or use it, and where they cut it. */
export function StabilityTable({
  stability: { tree, refits },
  columns,
  summaries,
}: StabilityTableProps): ReactElement {
  return (
    <table className="analysis-table">
      <thead>
        <tr>
          <th scope="col">Feature</th>
          <th scope="col">Root</th>
          <th scope="col">Used</th>
          <th scope="col">Where it is cut</th>
        </tr>
      </thead>
      <tbody>
        {columns.map(({ column, asRoot, used, own, splits }) => {
          const summary = summaries?.find(({ name }) => name === column);
          const [cuts, marked] = [thresholdsOf(splits.flat()), thresholdsOf(own ?? [])];
          const text = describeCuts(
            tree,
            splits.map(([largest]) => largest),
          );
          return (
            <tr key={column} data-in-tree={own !== undefined}>
              <th scope="row" title={column}>
                <bdi>{column}</bdi>
              </th>
              <td>{asRoot > 0 ? formatShare(asRoot / refits) : NO_FIGURE}</td>
              <td>{formatShare(used / refits)}</td>
              <td>
                <div className="stability-cuts">
                  {summary && cuts.length + marked.length > 0 && (
                    <CutStrip column={summary} cuts={cuts} marked={marked} />
                  )}
                  <bdi>{text || (used > 0 && "In weighted sums")}</bdi>
                </div>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
