import type { ReactElement } from "react";
import { describeSplit } from "../../tree/describe.ts";
import { countOf, formatShare } from "../../tree/format.ts";
import { columnsOfSplit } from "../../tree/shape.ts";
import type { Split, SplitScores, Tree, TreeNode } from "../../tree/tree.ts";
import { ACCENT, INK, LINE } from "../charts/style.ts";
import { InOrder } from "../text/InOrder.tsx";

const MOST_COLUMNS = 7;
const MOST_LEVELS = 4;
const STRIP_HEIGHT = 26;
const FLOOR = 18;

interface Choice {
  by: "network" | "greedy";
  split: Split;
  leftShare: number;
}

interface NetworkScoresProps {
  tree: Tree;
  node: TreeNode;
  scores: SplitScores;
}

/** How MetaTree's network judged the cuts that it chose to plan, beside the cut that a greedy learner takes. */
export function NetworkScores({ tree, node, scores }: NetworkScoresProps): ReactElement {
  const choices: Choice[] = [{ by: "greedy", ...scores.greedy }];
  if (node.split && node.children) {
    const leftShare = tree.nodes[node.children[0]].rows / node.rows;
    choices.unshift({ by: "network", split: node.split, leftShare });
  }
  const choicesOn = (column: string): Choice[] =>
    choices.filter(({ split }) => columnsOfSplit(split).includes(column));
  const ranked = scores.columns
    .map((column) => ({ ...column, total: column.cuts.reduce((sum, { score }) => sum + score, 0) }))
    .sort((a, b) => b.total - a.total);
  const shown = ranked.filter(({ column }, rank) => rank < MOST_COLUMNS || choicesOn(column).length > 0);
  const highest = Math.max(...ranked.flatMap(({ cuts }) => cuts.map(({ score }) => score)));
  return (
    <section className="copse-detail">
      <h3>The network’s scores</h3>
      <dl className="copse-choices">
        <dt>
          <MarkKey by="network" /> Network
        </dt>
        <dd>
          <InOrder>{node.split ? describeSplit(tree, node.split, MOST_LEVELS) : "No split"}</InOrder>
        </dd>
        <dt>
          <MarkKey by="greedy" /> Greedy
        </dt>
        <dd>
          <InOrder>{describeGreedy(tree, scores.greedy.split, node.split)}</InOrder>
        </dd>
      </dl>
      <table className="copse-figures" aria-label="The network’s score for each column">
        <tbody>
          {shown.map(({ column, cuts, total }) => (
            <tr key={column}>
              <th scope="row">
                <bdi>{column}</bdi>
              </th>
              <td className="copse-figures-chart">
                <Strip cuts={cuts} highest={highest} choices={choicesOn(column)} />
              </td>
              <td className="copse-figures-share">{formatScore(total)}</td>
            </tr>
          ))}
          {scores.stop !== undefined && (
            <tr>
              <th scope="row" colSpan={2}>
                Not splitting
              </th>
              <td className="copse-figures-share">{formatScore(scores.stop)}</td>
            </tr>
          )}
        </tbody>
      </table>
      <p className="copse-detail-note">
        Each tick is a cut, placed by the share of rows that it sends left. Those that the network chose to
        look into are as tall as their scores. The greedy cut{" "}
        {tree.task === "regression" ? "lowers the squared error most" : "has the best Gini gain"} one step
        ahead.
        {ranked.length > shown.length &&
          ` ${countOf(ranked.length - shown.length, "more column")} scored lower.`}
      </p>
    </section>
  );
}

function describeGreedy(tree: Tree, greedy: Split, chosen?: Split): string {
  const isSame = chosen && describeSplit(tree, chosen) === describeSplit(tree, greedy);
  return isSame ? "The same split" : describeSplit(tree, greedy, MOST_LEVELS);
}

function formatScore(score: number): string {
  return score < 0.005 ? "< 1%" : formatShare(Math.min(score, 1));
}

interface StripProps {
  cuts: SplitScores["columns"][number]["cuts"];
  highest: number;
  choices: Choice[];
}

function Strip({ cuts, highest, choices }: StripProps): ReactElement {
  const across = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return (
    <svg width="100%" height={STRIP_HEIGHT} stroke={ACCENT} strokeWidth={2} aria-hidden="true">
      <line x2="100%" y1={FLOOR + 0.5} y2={FLOOR + 0.5} stroke={LINE} strokeWidth={1} />
      {[...cuts.entries()].map(([cut, { leftShare, score }]) => (
        <line
          key={cut}
          x1={across(leftShare)}
          x2={across(leftShare)}
          y1={FLOOR}
          y2={FLOOR - 1 - ((FLOOR - 3) * score) / (highest || 1)}
        />
      ))}
      {choices.map(({ by, leftShare }) => (
        <Mark key={by} by={by} x={across(leftShare)} y={FLOOR + 5} />
      ))}
    </svg>
  );
}

/** A dot and a ring, so that both show when the two choose the same cut. */
function Mark({ by, x, y }: { by: Choice["by"]; x: string; y: number }): ReactElement {
  if (by === "network") return <circle cx={x} cy={y} r={3} fill={ACCENT} stroke="none" />;
  return <circle cx={x} cy={y} r={4.5} fill="none" stroke={INK} strokeWidth={1.25} />;
}

function MarkKey({ by }: { by: Choice["by"] }): ReactElement {
  return (
    <svg width={12} height={12} aria-hidden="true">
      <Mark by={by} x="50%" y={6} />
    </svg>
  );
}
