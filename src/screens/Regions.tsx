import { type ReactElement, useMemo } from "react";
import type { PlotPlane } from "../evaluate/plane.ts";
import type { ViewProps } from "../study/compare/comparison.ts";
import { refitOf } from "../study/compare/comparison.ts";
import { allColumnsOf, suggestColumns } from "../study/inspect/columns.ts";
import type { RegionMap } from "../study/inspect/mapping.ts";
import { formatScore, scoreName } from "../study/wording.ts";
import { formatAmount } from "../tree/amounts.ts";
import { countOf } from "../tree/format.ts";
import { Select } from "../ui/Select.tsx";
import { Switch } from "../ui/Switch.tsx";
import { RegionChart } from "../views/charts/RegionChart.tsx";
import { legendEntries } from "../views/legend.ts";
import { colorsOf } from "../views/node-color.ts";
import { Legend } from "../views/TreeLegend.tsx";
import { Failure, Intro, Measured, Tile } from "./parts.tsx";
import { usePicks, useShell } from "./shell.ts";
import { useAnswer } from "./use-answer.ts";

const CHART_HEIGHT = 300;
const MOST_CLASSES_NAMED = 30;

export function Regions({ study, candidates, trees }: ViewProps): ReactElement {
  const { metric } = study;
  const { workspace } = useShell();
  const [picks, pick] = usePicks();
  const regrow = Boolean(picks.regrow) && candidates.length > 0;
  const shown = regrow ? candidates : trees;
  const columns = useMemo(() => allColumnsOf(trees), [trees]);
  const suggested = useMemo(() => suggestColumns(trees), [trees]);
  const x = columns.find((column) => column === picks.x) ?? suggested[0];
  const y =
    columns.find((column) => column === picks.y && column !== x) ?? suggested.find((column) => column !== x);

  const { data: maps = [], error } = useAnswer<RegionMap[]>(
    async (run, { onChange }) => {
      const mapped: RegionMap[] = [];
      if (y === undefined) return mapped;
      for (const [index, { tree }] of shown.entries()) {
        const map = regrow
          ? run("mapRegrown", { x, y, ...refitOf(candidates[index]) })
          : run("mapTree", { x, y, tree });
        mapped.push(await map);
        onChange([...mapped]);
      }
      return mapped;
    },
    [candidates, shown, x, y, regrow],
  );
  if (y === undefined) return <p className="note">Regions need two features, and this table has one.</p>;

  const plane = maps.at(0)?.plane;
  const note = regrow
    ? "Each learner grew a new tree from these two features alone, so each map is the whole tree."
    : "Where a tree also uses other features, a region shows its usual answer for the rows there, and is paler where that varies.";
  return (
    <>
      <Intro
        title="What each tree predicts over two features"
        note={`${note} The dots are ${plane ? countOf(plane.points.length, "training row") : "training rows"}${study.problem.weight === undefined ? "" : ", sized by weight"}.${plane ? describeLeftOut(plane) : ""}`}
      >
        <Select
          label="Across"
          value={x}
          options={columns}
          onChange={(column) => pick({ x: column, y: column === y ? x : y })}
        />
        <Select
          label="Up"
          value={y}
          options={columns}
          onChange={(column) => pick({ y: column, x: column === x ? y : x })}
        />
        <Switch
          label="Regrow on these two"
          checked={regrow}
          disabled={candidates.length === 0}
          onChange={(checked) => {
            pick({ regrow: checked });
            if (checked) workspace.store.setState({ isPaused: false });
          }}
        />
      </Intro>
      <Failure error={error} />
      <div className="analysis-grid">
        {shown.map(({ id, label, tree }, index) => {
          const map = maps.at(index);
          const others = map?.regions.otherColumns.length;
          const figure =
            map &&
            `${others ? `Uses ${countOf(others, "more feature")} · ` : ""}${scoreName(metric)} ${formatScore(map.score, metric)}`;
          return (
            <Tile key={id} title={label} figure={figure}>
              <Measured height={CHART_HEIGHT}>
                {(width) =>
                  map && (
                    <RegionChart
                      label={`Decision regions of ${label} over ${x} and ${y}`}
                      width={width}
                      height={CHART_HEIGHT}
                      plane={map.plane}
                      regions={map.regions}
                      colorOf={colorsOf(tree)}
                      formatValue={
                        tree.task === "regression" ? (value) => formatAmount(tree, value) : undefined
                      }
                    />
                  )
                }
              </Measured>
            </Tile>
          );
        })}
      </div>
      <div className="footnote">
        <Legend label="Colours in the maps" entries={legendEntries(trees[0].tree, MOST_CLASSES_NAMED)} />
      </div>
    </>
  );
}

function describeLeftOut({ x, y }: PlotPlane): string {
  return [x, y]
    .map(({ column, levelsLeftOut, clipped }) => {
      if (levelsLeftOut)
        return ` The map leaves out ${countOf(levelsLeftOut, "rarer category", "rarer categories")} of ${column}.`;
      return clipped?.includes(true)
        ? ` Outliers of ${column} are drawn on the edge, past the break in its axis.`
        : "";
    })
    .join("");
}
