import type { ReactElement } from "react";
import { sum } from "../../core/sum.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import { sideName } from "../../study/sides.ts";
import { formatScore } from "../../study/wording.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { countOf, formatCount, formatRate, formatWeight } from "../../tree/format.ts";
import { ConfusionMatrix } from "../charts/ConfusionMatrix.tsx";
import { PredictionChart } from "../charts/PredictionChart.tsx";
import { valueShare } from "../node-color.ts";
import { valueColor } from "../palette.ts";
import { InOrder } from "../text/InOrder.tsx";
import { NOTE_FONT } from "../text/measure.ts";
import { fitText, wrapApart } from "../text/wrap.ts";

const CHART = { width: 340, height: 180 };
const NAME_WIDTH = 140;
/** Past this many classes, the commonest mistakes say more than a matrix, in less room. */
const MOST_IN_MATRIX = 4;
const MOST_LISTED = 6;

/** The tree's errors, as a figure with its reading beside it. */
export function Mistakes(facts: ReportFacts): ReactElement {
  const { errors, side, leaves, tree, card, study } = facts;
  const total = leaves.overall[side].rows;
  const rows = `the ${countOf(total, `${sideName(study, side)} row`)}`;
  if ("sample" in errors) {
    const { length } = errors.sample;
    return (
      <div className="mistakes">
        <div>
          <p>
            On {rows}, a prediction is off by {formatScore(card.mae, study.metric)} on average.
          </p>
          <p className="note">
            Each dot is a row{length < total && `, from a sample of ${formatCount(length)}`}
            {leaves.weight !== undefined && ", sized by its weight"}. A perfect tree would put them all on the
            diagonal.
          </p>
        </div>
        <PredictionChart
          {...CHART}
          label="Predicted against actual values"
          target={study.problem.target}
          written={tree.target}
          rows={errors.sample}
          colorOf={(value) => valueColor(valueShare(tree, value))}
        />
      </div>
    );
  }
  const { confusion, classes, isWeighted } = errors;
  const wrong = sum(confusion.map((line, label) => sum(line.toSpliced(label, 1))));
  const rate = formatRate(wrong / leaves.overall[side].weight);
  const hasMatrix = classes.length <= MOST_IN_MATRIX;
  return (
    <div className="mistakes">
      <div>
        <p>
          The tree is wrong on{" "}
          {isWeighted ? `${rate} of the weight of ${rows}` : `${formatCount(wrong)} of ${rows} (${rate})`}.
        </p>
        <p>
          <InOrder>
            {leaves.positive === undefined
              ? describeUnpredicted(errors, facts)
              : describeAlarms(errors, leaves.positive)}
          </InOrder>
        </p>
        {hasMatrix && (
          <p className="note">
            Actual classes run down the side, and predicted ones along the top.
            {isWeighted && " Each cell is a sum of weights."}
          </p>
        )}
      </div>
      {hasMatrix ? (
        <ConfusionMatrix label="Confusion matrix" positive={tree.positive} {...errors} />
      ) : (
        wrong > 0 && <CommonestMistakes {...errors} />
      )}
    </div>
  );
}

type Counted = Extract<ReportFacts["errors"], { isWeighted: boolean }>;

function describeAlarms({ confusion, classes, isWeighted }: Counted, positive: string): string {
  const label = classes.indexOf(positive);
  const [caught, all] = [confusion[label][label], sum(confusion[label])];
  const alarms = sum(confusion.toSpliced(label, 1).map((line) => line[label]));
  if (isWeighted)
    return `Of ${quoted(positive)}, which weighs ${formatWeight(all)}, it catches ${formatWeight(caught)} and misses ${formatWeight(all - caught)}. Its false alarms weigh ${formatWeight(alarms)}.`;
  return `Of ${countOf(all, "row")} of ${quoted(positive)}, it catches ${formatCount(caught)} and misses ${formatCount(all - caught)}. It raises ${countOf(alarms, "false alarm")}.`;
}

function describeUnpredicted({ classes }: Counted, { leaves }: ReportFacts): string {
  const predicted = new Set(leaves.lines.map(({ prediction }) => prediction));
  const never = classes.filter((label) => !predicted.has(label));
  if (never.length === 0) return "";
  return `It never predicts ${formatCount(never.length)} of the ${formatCount(classes.length)} classes: ${quotedList(never, 3)}.`;
}

function CommonestMistakes({ classes, confusion, isWeighted }: Counted): ReactElement {
  const mistakes = confusion
    .flatMap((line, actual) =>
      line.flatMap((rows, predicted) =>
        rows > 0 && actual !== predicted ? { actual, predicted, rows } : [],
      ),
    )
    .sort((a, b) => b.rows - a.rows);
  return (
    <table className="copse-leaves confusions">
      <caption className="note">
        {mistakes.length > MOST_LISTED
          ? `The ${MOST_LISTED} commonest of ${formatCount(mistakes.length)} kinds of mistake`
          : "Every kind of mistake"}
      </caption>
      <thead>
        <tr>
          {["Actual", "Taken for", isWeighted ? "Weight" : "Rows", "Of that class"].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {mistakes.slice(0, MOST_LISTED).map(({ actual, predicted, rows }) => (
          <tr key={`${actual} ${predicted}`}>
            {[actual, predicted].map((label) => (
              <td key={label} title={classes[label]}>
                <bdi>
                  {wrapApart(
                    classes[label],
                    () => classes,
                    (name) => [fitText(name, NOTE_FONT, NAME_WIDTH)],
                  )}
                </bdi>
              </td>
            ))}
            <td>{formatWeight(rows)}</td>
            <td>{formatRate(rows / sum(confusion[actual]))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
