import type { ReactElement } from "react";
import type { ViewProps } from "../study/compare/comparison.ts";
import { quoted } from "../table/wording.ts";
import { countOf, weightedBy } from "../tree/format.ts";
import { RatesTable } from "../views/RatesTable.tsx";
import { Intro, Scroller } from "./parts.tsx";

/** How every tree does on the test file. There is nothing to show without one, or for regression. */
export function TestRates({ study, trees }: Pick<ViewProps, "study" | "trees">): ReactElement | null {
  const { testFile, testRows, positive, problem } = study;
  if (testFile === undefined || positive === undefined) return null;
  const rows = `${countOf(testRows, "row")} of ${testFile}${weightedBy(problem.weight)}`;
  return (
    <section className="test-rates">
      <Intro
        title={`How each tree finds ${quoted(positive)} in the test file`}
        note={`On the ${rows}, with 95% intervals. Predictive values hold only where that class is as common as it is there.`}
      />
      <Scroller label="Rates on the test file">
        <RatesTable
          className="table analysis-table"
          lines={trees.map(({ label, trial }) => ({ label, rates: trial.rates }))}
        />
      </Scroller>
    </section>
  );
}
