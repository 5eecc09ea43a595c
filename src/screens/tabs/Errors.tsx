import { type ReactElement, useState } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { sideName } from "../../study/sides.ts";
import { formatScore, scoreName } from "../../study/wording.ts";
import { countOf, formatCount, weightedBy } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { ConfusionMatrix } from "../../views/charts/ConfusionMatrix.tsx";
import { PredictionChart } from "../../views/charts/PredictionChart.tsx";
import { colorsOf } from "../../views/node-color.ts";
import { Failure, Intro, Measured, Scroller, Tile } from "../parts.tsx";
import { TestRates } from "../TestRates.tsx";
import { useAnswer } from "../use-answer.ts";
import { RowsDialog, type RowsShown } from "./RowsDialog.tsx";
import { SideSelect, useSide } from "./SideSelect.tsx";

const CHART_HEIGHT = 280;

export function Errors({ study, trees }: ViewProps): ReactElement {
  const { problem, task, metric, classes } = study;
  const side = useSide(study);
  const { data, error } = useAnswer(
    (run) => run("findErrors", { side, trees: trees.map(({ tree }) => tree) }),
    [side, trees],
  );
  const [shares, setShares] = useState(false);
  const [shown, setShown] = useState<RowsShown>();

  const total = side === "test" ? study.testRows : study.trainRows;
  const drawn = data && "sample" in data[0] ? data[0].sample.length : total;
  const rows = `${drawn < total ? `${formatCount(drawn)} of ` : ""}the ${countOf(total, `${sideName(study, side)} row`)}${weightedBy(problem.weight)}`;
  const note =
    task === "regression"
      ? `Predicted against actual values for ${rows}. A perfect tree would put them all on the diagonal.`
      : `Actual classes down the side, predicted ones along the top, for ${rows}. Choose a cell to see its rows.`;
  return (
    <>
      <Intro title="Where each tree goes wrong" note={note}>
        {task === "classification" && (
          <Switch label="Shares of each class" checked={shares} onChange={setShares} />
        )}
        <SideSelect study={study} />
      </Intro>
      <Failure error={error} />
      <div className="analysis-grid" data-wide={classes.length > 4}>
        {data?.map((errors, index) => {
          const scored = trees[index];
          const { id, label, tree, trial } = scored;
          const score = side === "test" ? (trial.testScore ?? Number.NaN) : trial.trainScore;
          return (
            <Tile key={id} title={label} figure={`${scoreName(metric)} ${formatScore(score, metric)}`}>
              {"confusion" in errors ? (
                <Scroller label={`Errors of ${label}`}>
                  <ConfusionMatrix
                    label={`Confusion matrix of ${label}`}
                    positive={tree.positive}
                    {...errors}
                    shares={shares}
                    onSelect={(actual, predicted) =>
                      setShown({
                        title: `${errors.classes[actual]}, predicted as ${errors.classes[predicted]} by ${label}`,
                        trees: [scored],
                        filter: { actual, predicted },
                      })
                    }
                  />
                </Scroller>
              ) : (
                <>
                  <Measured height={CHART_HEIGHT}>
                    {(width) => (
                      <PredictionChart
                        label={`Predicted against actual values for ${label}`}
                        width={width}
                        height={CHART_HEIGHT}
                        target={problem.target}
                        written={tree.target}
                        rows={errors.sample}
                        colorOf={colorsOf(tree)}
                      />
                    )}
                  </Measured>
                  <Button
                    small
                    aria-label={`Worst misses of ${label}`}
                    onClick={() =>
                      setShown({ title: `The worst misses of ${label}`, trees: [scored], filter: "worst" })
                    }
                  >
                    Worst misses
                  </Button>
                </>
              )}
            </Tile>
          );
        })}
      </div>
      {side === "test" && <TestRates study={study} trees={trees} />}
      {shown && <RowsDialog {...shown} side={side} onClose={() => setShown(undefined)} />}
    </>
  );
}
