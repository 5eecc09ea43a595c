import { type ReactElement, useMemo, useState } from "react";
import { Intro } from "../../screens/parts.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import type { Comparison } from "../../study/compare/comparison.ts";
import { type Curves, ensembleCurves } from "../../study/compare/curves.ts";
import { Select } from "../../ui/Select.tsx";
import { Curve } from "./Curve.tsx";

const SIZES = [1, 3, 5, 10, 20, 50, 100];
const LARGEST = [10, 20, 50, 100];

export function EnsembleCurve(comparison: Comparison): ReactElement {
  const { study, candidates } = comparison;
  const [largest, setLargest] = useState(20);
  const sizes = useMemo(() => SIZES.filter((size) => size <= largest), [largest]);
  const curves = useAnswer<Curves>(
    (run, watcher) => ensembleCurves(run, candidates, sizes, watcher),
    [candidates, sizes],
  );
  const pooled = study.task === "regression" ? "their predictions are averaged" : "they vote";
  return (
    <>
      <Intro
        title="What more trees buy"
        note={`Each tree sees its own sample of the rows and features, and ${pooled}. An ensemble of one is therefore not the tree above.`}
      >
        <Select
          label="Up to"
          value={largest}
          onChange={setLargest}
          options={LARGEST.map((value) => ({ value, label: `${value} trees` }))}
        />
      </Intro>
      <Curve comparison={comparison} curves={curves} x={{ label: "Trees", ticks: sizes, log: true }} />
    </>
  );
}
