import { greatest, least, sum } from "d3-array";
import type { ReactElement } from "react";
import { describeSplit } from "../../tree/describe.ts";
import { countOf, formatShare, formatValue } from "../../tree/format.ts";
import { columnOf, columnsOfSplit } from "../../tree/shape.ts";
import type { Split, SplitScores, Tree, TreeNode } from "../../tree/tree.ts";
import { ACCENT, LINE, MUTED, SURFACE, seriesColor } from "../charts/style.ts";
import { InOrder } from "../text/InOrder.tsx";
import "./network-scores.css";

const MOST_COLUMNS = 8;
const MOST_LEVELS = 3;
/** In characters. Three longer ones would run together. */
const LONGEST_TICK = 6;
/** In pixels, from the top of a chart. */
const [TOP, FLOOR, HEIGHT] = [10, 84, 102];
const COLORS = { MetaTree: ACCENT, CART: seriesColor(2) };

type Column = SplitScores["columns"][number];

interface Choice {
  by: keyof typeof COLORS;
  split?: Split;
  leftShare: number;
}

/** Each column's cuts, with CART's one-step gain and the network's score on one axis, and the cut that each takes. */
export function NetworkScores({
  tree,
  node,
  scores,
}: {
  tree: Tree;
  node: TreeNode;
  scores: SplitScores;
}): ReactElement {
  const choices: Choice[] = [
    { by: "MetaTree", split: node.split, leftShare: tree.nodes[node.children?.[0] ?? 0].rows / node.rows },
    { by: "CART", ...scores.greedy },
  ];
  const choicesOn = (column: string): Choice[] =>
    choices.filter(({ split }) => split && columnsOfSplit(split).includes(column));
  const ranked = scores.columns.toSorted((a, b) => totalOf(b) - totalOf(a));
  const shown = ranked.filter(({ column }, rank) => rank < MOST_COLUMNS || choicesOn(column).length > 0);
  const highest = Math.max(
    ...ranked.flatMap(({ cuts }) => cuts.flatMap(({ score, gain = 0 }) => [score, gain])),
  );
  const top = Math.ceil(10 * highest) / 10 || 1;
  const { stop = 0 } = scores;
  const meanings = {
    MetaTree: `The network’s score for each cut${stop < 0.01 ? "" : `, leaving ${formatShare(stop)} for not splitting`}.`,
    CART: `The share of ${tree.task === "regression" ? "the variance" : "the Gini impurity"} that each cut removes by itself.`,
  };
  return (
    <section className="copse-cuts" aria-label="The scores of every cut">
      <dl>
        {choices.map(({ by, split }) => (
          <div key={by}>
            <dt>
              <svg
                width={16}
                height={12}
                aria-hidden="true"
                stroke={COLORS[by]}
                strokeWidth={by === "CART" ? 2 : 4}
              >
                <path d={by === "CART" ? "M0 6H16" : "M8 0V12"} />
              </svg>
              {by}
            </dt>
            <dd>
              <b>
                <InOrder>{split ? describeSplit(tree, split, MOST_LEVELS) : "No split"}</InOrder>
              </b>
              <small>{meanings[by]}</small>
            </dd>
          </div>
        ))}
      </dl>
      <div>
        {shown.map((column) => (
          <figure key={column.column}>
            <figcaption>
              <bdi>{column.column}</bdi>
            </figcaption>
            <Cuts {...{ tree, column, top }} choices={choicesOn(column.column)} />
          </figure>
        ))}
      </div>
      {ranked.length > shown.length && (
        <small>{countOf(ranked.length - shown.length, "more column")} scored lower.</small>
      )}
    </section>
  );
}

function totalOf({ cuts }: Column): number {
  return sum(cuts, ({ score }) => score);
}

/** A cut stands at the share of the rows that it sends left, so that no outlier can squeeze the others together. */
function Cuts({
  tree,
  column,
  top,
  choices,
}: {
  tree: Tree;
  column: Column;
  top: number;
  choices: Choice[];
}): ReactElement {
  const schema = columnOf(tree, column.column);
  const cuts = column.cuts.toSorted((a, b) => a.leftShare - b.leftShare);
  const x = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const y = (value = 0): number => FLOOR - ((FLOOR - TOP) * value) / top;
  const nearest = (share: number): Column["cuts"][number] =>
    least(cuts, ({ leftShare }) => Math.abs(leftShare - share)) ?? cuts[0];
  const tickAt = (share: number): [share: number, text: string][] => {
    const { leftShare, threshold } = nearest(share);
    if (threshold === undefined || schema.type === "category") return [];
    const isPlain = schema.type === "number" && !schema.clock;
    return [[leftShare, formatValue(isPlain ? Number(threshold.toPrecision(3)) : threshold, schema)]];
  };
  const three = [0.2, 0.5, 0.8].flatMap(tickAt);
  const ticks = new Map(three.some(([, text]) => text.length > LONGEST_TICK) ? tickAt(0.5) : three);
  const best = greatest(cuts, ({ gain = 0 }) => gain)?.gain ?? 0;
  return (
    <svg
      width="100%"
      height={HEIGHT}
      role="img"
      aria-label={`The network gives its cuts ${formatShare(totalOf(column))} in all, and the best gains ${formatShare(best, 1)} in one step.`}
    >
      {[TOP, FLOOR].map((level) => (
        <line key={level} x2="100%" y1={level} y2={level} stroke={LINE} />
      ))}
      <text x="100%" y={TOP - 4} textAnchor="end" fill={MUTED}>
        {formatShare(top)}
      </text>
      {[...cuts.entries()].map(([place, { leftShare, score, gain }]) => (
        <g key={place}>
          <line
            x1={x(leftShare)}
            x2={x(leftShare)}
            y1={FLOOR}
            y2={y(score)}
            stroke={COLORS.MetaTree}
            strokeWidth={4}
          />
          {gain !== undefined && (
            <line
              x1={x(cuts[place - 1]?.leftShare ?? leftShare - 0.01)}
              y1={y(cuts[place - 1]?.gain ?? gain)}
              x2={x(leftShare)}
              y2={y(gain)}
              stroke={COLORS.CART}
              strokeWidth={2}
              strokeLinecap="round"
            />
          )}
        </g>
      ))}
      {[...ticks].map(([share, text]) => (
        <text key={share} x={x(share)} y={HEIGHT - 4} textAnchor="middle" fill={MUTED}>
          {text}
        </text>
      ))}
      {choices.map(({ by, leftShare }) => {
        const cut = nearest(leftShare);
        const [across, down] = [x(cut.leftShare), y(by === "CART" ? cut.gain : cut.score)];
        const isLabelledLeft = by === "CART" ? cut.leftShare > 0.25 : cut.leftShare > 0.7;
        return (
          <g key={by} fill={COLORS[by]} stroke={SURFACE}>
            <circle cx={across} cy={down} r={5} strokeWidth={1.5} />
            <text
              x={across}
              dx={isLabelledLeft ? -8 : 8}
              y={down - 2}
              textAnchor={isLabelledLeft ? "end" : "start"}
              className="copse-cuts-choice"
            >
              {by}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
