import type { ReactElement } from "react";
import { quoted } from "../../table/wording.ts";
import { formatAmount, formatSpread } from "../../tree/amounts.ts";
import { weightOf } from "../../tree/counts.ts";
import {
  describeBranches,
  describeCosts,
  describeFills,
  describeLift,
  describePrediction,
  describeRate,
  describeSplit,
  mayBeMissing,
} from "../../tree/describe.ts";
import { countOf, formatRate, formatShare, formatWeight } from "../../tree/format.ts";
import { classToCatch, isFlagged } from "../../tree/rates.ts";
import { ruleOfNode } from "../../tree/rule.ts";
import { columnOf } from "../../tree/shape.ts";
import type { Split, Tree, TreeNode } from "../../tree/tree.ts";
import { nodeColor } from "../node-color.ts";
import { Swatch } from "../TreeLegend.tsx";
import { InOrder } from "../text/InOrder.tsx";
import { ClassTable } from "./ClassTable.tsx";
import { NetworkScores } from "./NetworkScores.tsx";
import "./details.css";

const MOST_LEVELS = 30;

interface NodeDetailsProps {
  tree: Tree;
  node: number;
  /** The node as it is drawn, which is a leaf if its leaves were merged. */
  content: TreeNode;
  /** How it goes against a direction, if it does. */
  wrongWay?: string;
}

/** One node in full: what it does, the rule that leads to it, its rows, and why it splits as it does. */
export function NodeDetails({ tree, node, content, wrongWay }: NodeDetailsProps): ReactElement {
  const { split, rows, weight, deviation = 0, prediction, scores, labelled } = content;
  const formula = split && "column" in split && columnOf(tree, split.column).formula;
  const conditions = ruleOfNode(tree, node);
  const toCatch = classToCatch(tree);
  const flag = isFlagged(tree, content) ? "Flagged" : "Not flagged";
  const leafHeading = toCatch === undefined ? "Predicts" : `${flag}: predicts`;
  const note = split ? describeMissingRoute(tree, split) : describeCosts(tree);
  return (
    <>
      <section className="copse-detail">
        <h3>{split ? "Splits on" : leafHeading}</h3>
        <p className="copse-detail-lead">
          {!split && <Swatch color={nodeColor(tree, content)} />}
          <span>
            <InOrder>
              {split
                ? describeSplit(tree, split, split.kind === "oblique" ? Infinity : MOST_LEVELS)
                : describePrediction(tree, content)}
            </InOrder>
          </span>
        </p>
        {toCatch !== undefined && rows > 0 && (
          <p>
            <strong>
              <InOrder>{describeRate(tree, content, toCatch)}</InOrder>
            </strong>
            {node > 0 && `, ${describeLift(tree, content, toCatch)}`}
          </p>
        )}
        {formula && (
          <p className="copse-detail-note">
            Computed as <code dir="ltr">{formula}</code>
          </p>
        )}
        {wrongWay && (
          <p className="copse-detail-note copse-wrong-way">
            <InOrder>{wrongWay}</InOrder>
          </p>
        )}
        {labelled && <p className="copse-detail-note">Set by hand.</p>}
        {note && (
          <p className="copse-detail-note">
            <InOrder>{note}</InOrder>
          </p>
        )}
      </section>
      <section className="copse-detail">
        <h3>Rule</h3>
        {conditions.length === 0 ? (
          <p>Every row starts here.</p>
        ) : (
          <ul className="copse-rule" aria-label="Rule">
            {conditions.map((condition, index) => (
              <li key={condition}>
                <span>{index === 0 ? "if" : "and"}</span>{" "}
                <span>
                  <InOrder>{condition}</InOrder>
                </span>
              </li>
            ))}
          </ul>
        )}
      </section>
      <section className="copse-detail">
        <h3>
          {countOf(rows, "training row")}
          {node > 0 && weight === undefined && ` · ${formatShare(rows / tree.nodes[0].rows)} of all`}
        </h3>
        {rows > 0 && weight !== undefined && (
          <p className="copse-detail-note">
            Weight {formatWeight(weight)} in <bdi>{quoted(tree.weight ?? "")}</bdi>
            {node > 0 && ` · ${formatRate(weight / weightOf(tree.nodes[0]))} of all`}
          </p>
        )}
        {!Number.isInteger(rows) && (
          <p className="copse-detail-note">
            This count has a fraction, since a row with a missing value was shared between branches as the
            tree grew. A list of rows has each in the one leaf that predicts it.
          </p>
        )}
        {rows === 0 && <p>No training row came this way, so it answers as its parent does.</p>}
        {rows > 0 && tree.task === "classification" && <ClassTable tree={tree} node={content} />}
        {rows > 0 && tree.task === "regression" && (
          <p>
            {labelled ? (
              "Standard"
            ) : (
              <>
                {tree.logTarget ? "Geometric mean" : weight === undefined ? "Mean" : "Weighted mean"}{" "}
                <bdi>{tree.target.name}</bdi> {formatAmount(tree, Number(prediction))}, standard
              </>
            )}{" "}
            deviation {formatSpread(tree, deviation)}
          </p>
        )}
      </section>
      {scores && (
        <section className="copse-detail">
          <h3>The network’s scores</h3>
          <NetworkScores tree={tree} node={content} scores={scores} />
        </section>
      )}
    </>
  );
}

/** The diagram marks this only for a column that had missing values. */
function describeMissingRoute(tree: Tree, split: Split): string {
  if (split.kind === "missing") return "";
  if (split.kind === "oblique") {
    const fills = describeFills(tree, split.terms);
    return fills.length > 0 ? `In the sum, ${fills.join("; ")}.` : "";
  }
  const branch = describeBranches(tree, split, 3)[split.missing];
  if (mayBeMissing(tree, split.column)) return `A missing value takes the branch “${branch}”.`;
  return `No value was missing. One that is would take the branch “${branch}”.`;
}
