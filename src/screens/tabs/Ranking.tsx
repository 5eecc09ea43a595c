import type { ReactElement } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { sideName } from "../../study/sides.ts";
import { quoted } from "../../table/wording.ts";
import { formatShare, weightedBy } from "../../tree/format.ts";
import type { Axis } from "../../views/charts/axis.ts";
import { LineChart, type Series } from "../../views/charts/LineChart.tsx";
import { Failure, Intro, Measured, Tile } from "../parts.tsx";
import { useAnswer } from "../use-answer.ts";
import { SideSelect, useSide } from "./SideSelect.tsx";
import { useStyles } from "./use-styles.ts";

const HEIGHT = 360;
const BY_CHANCE: Series = {
  label: "Chance",
  reference: true,
  points: [
    { x: 0, y: 0 },
    { x: 1, y: 1 },
  ],
};

const shareAxis = (label: string): Axis => ({ label, domain: [0, 1], format: (share) => formatShare(share) });

/** Every tree's ROC curve and gains curve: how well its leaves, riskiest first, find the positive class. */
export function Ranking({ study, trees }: ViewProps): ReactElement {
  const side = useSide(study);
  const styleOf = useStyles();
  const { data, error } = useAnswer(
    (run) => run("findRocCurves", { side, trees: trees.map(({ tree }) => tree) }),
    [side, trees],
  );
  const positive = quoted(study.positive ?? "");
  const chart = (title: string, across: string, x: "falseAlarmRate" | "flagged"): ReactElement => {
    const series = trees.map(({ id, label }, index) => ({
      label,
      style: styleOf(id),
      points: data?.[index].map((point) => ({ x: point[x], y: point.recall })) ?? [],
    }));
    return (
      <Tile title={title}>
        <Measured height={HEIGHT}>
          {(width) => (
            <LineChart
              label={title}
              width={width}
              height={HEIGHT}
              series={[...series, BY_CHANCE]}
              x={shareAxis(across)}
              y={shareAxis(`Share of ${positive} caught`)}
            />
          )}
        </Measured>
      </Tile>
    );
  };
  return (
    <>
      <Intro
        title={`How well each tree finds ${positive}`}
        note={`Each point flags one more leaf, from the highest training rate down, and counts the ${sideName(study, side)} rows${weightedBy(study.problem.weight)}. The higher a line, the better.`}
      >
        <SideSelect study={study} />
      </Intro>
      <Failure error={error} />
      {data?.[0].length === 0 ? (
        <p className="note">These rows need both {positive} and another class to draw a curve.</p>
      ) : (
        <div className="analysis-pair">
          {chart("ROC curve", "Share of the other rows flagged", "falseAlarmRate")}
          {chart("Gains curve", "Share of all rows flagged", "flagged")}
        </div>
      )}
    </>
  );
}
