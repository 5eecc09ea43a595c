import { type ReactElement, useState } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { sideName } from "../../study/sides.ts";
import { formatSpread } from "../../tree/amounts.ts";
import { countOf, formatShare, weightedBy } from "../../tree/format.ts";
import { Matrix, type MatrixCell } from "../../views/charts/Matrix.tsx";
import { Failure, Intro, Scroller } from "../parts.tsx";
import { useAnswer } from "../use-answer.ts";
import { RowsDialog, type RowsShown } from "./RowsDialog.tsx";
import { SideSelect, useSide } from "./SideSelect.tsx";

/** Shades span at least this much disagreement, so that one stray row does not look like a rift. */
const LEAST_SPAN = 0.1;

export function Agreement({ study, trees }: ViewProps): ReactElement {
  const side = useSide(study);
  const { data, error } = useAnswer(
    (run) => run("findAgreement", { side, trees: trees.map(({ tree }) => tree) }),
    [side, trees],
  );
  const [shown, setShown] = useState<RowsShown>();
  if (trees.length < 2)
    return <p className="note">It takes two trees to agree. Switch on another learner.</p>;

  const { tolerance = 0, differing = [] } = data ?? {};
  const span = Math.max(LEAST_SPAN, ...differing.flat().map(({ share }) => share));
  const cells = differing.map((line, row) =>
    line.map(({ rows: count, share }, column): MatrixCell | null => {
      if (row === column) return null;
      const pair = [trees[row], trees[column]];
      const names = `${pair[0].label} and ${pair[1].label}`;
      const text = formatShare(1 - share);
      return {
        text,
        strength: 1 - (0.9 * share) / span,
        description: `${text}: ${names} differ on ${countOf(count, "row")}`,
        onSelect:
          count > 0
            ? () => setShown({ title: `Where ${names} differ`, trees: pair, filter: "differing" })
            : undefined,
      };
    }),
  );
  const agree =
    tolerance > 0
      ? `predict within ${formatSpread(trees[0].tree, tolerance, 4)} of each other`
      : "predict the same";
  return (
    <>
      <Intro
        title="How often two trees agree"
        note={`The share of ${sideName(study, side)} rows on which they ${agree}${weightedBy(study.problem.weight)}. Choose a cell to see the rows on which they differ.`}
      >
        <SideSelect study={study} />
      </Intro>
      <Failure error={error} />
      {data && (
        <Scroller label="Agreement">
          <Matrix label="Agreement between trees" rows={trees} columns={trees} cells={cells} />
        </Scroller>
      )}
      {shown && <RowsDialog {...shown} side={side} onClose={() => setShown(undefined)} />}
    </>
  );
}
