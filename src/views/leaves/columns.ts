import type { Interval } from "../../evaluate/intervals.ts";
import type { LeafFigures, LeafTable } from "../../study/inspect/leaves.ts";
import type { Side } from "../../study/problem/problem.ts";
import { sideTitle } from "../../study/sides.ts";
import { NO_FIGURE } from "../../study/wording.ts";
import { formatAmount, formatSpread } from "../../tree/amounts.ts";
import { formatCount, formatRate } from "../../tree/format.ts";
import type { Tree } from "../../tree/tree.ts";

interface Column {
  title: string;
  side: Side;
  text: (figures: LeafFigures) => string;
  /** The figure to read first. */
  isMain?: boolean;
}

/** An interval's ends that are longer, such as dates, stand one above the other. */
const LONGEST_ON_ONE_LINE = 8;

/** A mean that the table gives already need not be repeated as the prediction. */
export function showsPredictions(tree: Tree, { kind, lines }: LeafTable): boolean {
  return (
    kind !== "mean" || lines.some(({ prediction, train }) => prediction !== formatAmount(tree, train.value))
  );
}

/** The columns of figures, under their headings. The rows of `chosen` get the fuller ones. */
export function columnGroups(
  tree: Tree,
  { kind, overall, weight, testFile }: LeafTable,
  chosen: Side,
): [string, Column[]][] {
  const known =
    (format: (value: number) => string) =>
    (value?: number): string =>
      value === undefined ? "" : Number.isNaN(value) ? NO_FIGURE : format(value);
  const share = known(formatRate);
  const estimate = kind === "mean" ? known((value) => formatAmount(tree, value)) : share;
  const error = known((value) => formatSpread(tree, value));
  const times = known((lift) => `${lift.toFixed(lift > 0 && lift < 0.1 ? 2 : 1)}×`);

  const between = ({ low, high }: Interval): string => {
    const [from, to] = [low, high].map(estimate);
    return `${from} –${from.length > LONGEST_ON_ONE_LINE ? "\n" : " "}${to}`;
  };

  const columnsOf = (side: Side): Column[] => {
    const columns: (Omit<Column, "side"> | false)[] = [
      { title: "Rows", text: ({ rows }) => formatCount(rows) },
      side === chosen && weight !== undefined && { title: "Weight", text: (figures) => share(figures.share) },
      {
        title: { risk: "Rate", accuracy: "Right", mean: "Mean" }[kind],
        text: ({ value }) => estimate(value),
        isMain: side === chosen,
      },
      side === chosen && {
        title: "95% interval",
        text: ({ interval }) => (interval ? between(interval) : NO_FIGURE),
      },
      side === chosen && kind === "risk" && { title: "Lift", text: ({ lift }) => times(lift) },
      kind === "mean" && side === chosen && { title: "RMSE", text: ({ rmse }) => error(rmse) },
    ];
    return columns.flatMap((column) => (column ? { ...column, side } : []));
  };
  const sides = (["train", "test"] as const).filter((side) => overall[side].rows > 0);
  const groups = sides.map((side): [string, Column[]] => [sideTitle({ testFile }, side), columnsOf(side)]);
  if (kind !== "risk") return groups;
  const cumulative: Column[] = [
    { title: weight === undefined ? "Rows" : "Weight", side: chosen, text: ({ covered }) => share(covered) },
    { title: "Caught", side: chosen, text: ({ caught }) => share(caught) },
  ];
  return [...groups, ["Cumulative", cumulative]];
}
