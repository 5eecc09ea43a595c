import { describe, expect, test } from "vitest";
import type { Criterion } from "../../src/learners/core/criteria/criterion.ts";
import { Entropy } from "../../src/learners/core/criteria/entropy.ts";
import { errorUnit } from "../../src/learners/core/error-unit.ts";
import { growGreedily } from "../../src/learners/core/growth/builders.ts";
import { defaultCriterion } from "../../src/learners/core/growth/grower.ts";
import { type Node, newNode } from "../../src/learners/core/node.ts";
import { depthLimit } from "../../src/learners/core/options.ts";
import { collapseAlphas } from "../../src/learners/core/pruning/cost-complexity.ts";
import type { FitOptions } from "../../src/learners/learner.ts";
import { findLearner } from "../../src/learners/registry.ts";
import { type Impurity, impurityOf } from "../../src/learners/testing/impurity.ts";
import { allRows, type Dataset } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { assembleTree } from "../../src/tree/assemble.ts";
import { featureLookup, leavesOfRows, partitionRows, routerFor } from "../../src/tree/route.ts";
import { leafCount } from "../../src/tree/shape.ts";
import type { Split, Tree } from "../../src/tree/tree.ts";
import {
  type SklearnAnswer,
  type SklearnFixture,
  type SklearnNode,
  savedAnswers,
  sklearnRuns,
  weighedFor,
} from "./runs.ts";
import { asSinglePrecision, loadSet, type OracleSet, titleOf } from "./sets.ts";

interface TheirNode {
  rows: Int32Array;
  children: TheirNode[];
}

/** Checks CART and ID3 against scikit-learn's saved answers for these sets. */
export function sklearnSuite(fixture: SklearnFixture, sets: OracleSet[]): void {
  const answers = savedAnswers<SklearnAnswer>(fixture);
  for (const set of sets) {
    describe(titleOf(set), () => {
      const plain = asSinglePrecision(loadSet(set));
      for (const run of sklearnRuns(fixture, set)) {
        const data = weighedFor(run, plain);
        const { nodes, alphas, pruned } = answers[`${titleOf(set)}, ${run.name}`];
        const theirs = replay(nodes.values(), allRows(data.rows), data);
        const options: FitOptions = { maxDepth: "none", seed: 0, ...run.options };
        const learner = findLearner(run.learner);
        const measure = { target: data.target, entropy: learner.id === "id3" };

        test(`${run.name} makes each of scikit-learn's splits, or one that ties with it`, async () => {
          const tree = await learner.fit(data, options);
          await expectSameSplits(tree, theirs, data, measure);
        });

        if (learner.id !== "cart") continue;
        test(`${run.name} prunes as scikit-learn does`, async () => {
          const tree = await learner.fit(data, { ...options, alpha: pruned.alpha / errorUnit(data.target) });
          const leaves = leavesOfRows(tree, data.features, data.rows);
          const groups = [...new Set(leaves)].map((leaf) =>
            allRows(data.rows).filter((row) => leaves[row] === leaf),
          );
          expect(leafCount(tree)).toBe(pruned.leaves);
          expectClose(impurityOf(groups, measure), pruned.impurity);

          // Ties make the two full trees differ, so the whole path is taken on scikit-learn's.
          const path = [...collapseAlphas(asNode(theirs, criterionFor(measure))).values()];
          const ours = distinct(path.filter((alpha) => alpha > 1e-12));
          expect(ours).toHaveLength(distinct(alphas).length);
          for (const [step, alpha] of distinct(alphas).entries()) expectClose(ours[step], alpha, 1e-7);
        });
      }
    });
  }
}

/**
 * Walks both trees. scikit-learn breaks ties at random, so where the splits differ they must leave the same
 * impurity, and Copse then grows afresh below scikit-learn's choice, with any budget that scikit-learn spent there.
 * No node of its tree goes unchecked.
 */
async function expectSameSplits(
  whole: Tree,
  root: TheirNode,
  data: Dataset,
  measure: Impurity,
): Promise<void> {
  const maxDepth = depthLimit(whole.options.maxDepth as FitOptions["maxDepth"]);
  const minLeaf = Number(whole.options.minLeaf);

  async function regrow(theirs: TheirNode, depth: number): Promise<Tree> {
    const part = subset(data, theirs.rows);
    const maxLeaves = whole.options.maxLeaves ? leavesBelow(theirs) : Infinity;
    const criterion = criterionFor({ ...measure, target: part.target });
    return assembleTree(
      await growGreedily(part, { maxDepth: maxDepth - depth, minLeaf, maxLeaves }, { criterion }, {}),
      part,
      whole,
    );
  }

  async function walk(tree: Tree, node: number, theirs: TheirNode, depth: number): Promise<void> {
    const { split, children = [] } = tree.nodes[node];
    expect(children).toHaveLength(theirs.children.length);
    if (!split) return;
    const parts = divide(theirs.rows, split, data);
    const twins = theirs.children.map(({ rows }) => parts.findIndex((part) => part.join() === rows.join()));
    if (twins.includes(-1)) {
      expectClose(
        impurityOf(parts, measure),
        impurityOf(
          theirs.children.map(({ rows }) => rows),
          measure,
        ),
      );
    }
    for (const [position, child] of theirs.children.entries()) {
      if (twins[position] === -1) await walk(await regrow(child, depth + 1), 0, child, depth + 1);
      else await walk(tree, children[twins[position]], child, depth + 1);
    }
  }

  await walk(whole, 0, root, 0);
}

function leavesBelow({ children }: TheirNode): number {
  return children.reduce((sum, child) => sum + leavesBelow(child), 0) || 1;
}

function replay(nodes: Iterator<SklearnNode>, rows: Int32Array, data: Dataset): TheirNode {
  const node: SklearnNode = nodes.next().value;
  if (node === 0) return { rows, children: [] };
  const [index, threshold, missing] = node;
  const column = data.features[index].schema.name;
  const split: Split =
    threshold === null ? { kind: "missing", column } : { kind: "threshold", column, threshold, missing };
  const children = divide(rows, split, data).map((part) => replay(nodes, part, data));
  // scikit-learn's impurity of equal targets can round to above zero, and it then splits them for nothing.
  const targets = data.target.task === "regression" ? data.target.values : data.target.labels;
  const isConstant = rows.every((row) => targets[row] === targets[rows[0]]);
  return { rows, children: isConstant ? [] : children };
}

function divide(rows: Int32Array, split: Split, data: Dataset): Int32Array[] {
  return partitionRows(rows.slice(), routerFor(split, featureLookup(data.features)), 2);
}

function criterionFor({ target, entropy }: Impurity): Criterion {
  return entropy && target.task === "classification" ? new Entropy(target) : defaultCriterion(target, 1);
}

function asNode({ rows, children }: TheirNode, criterion: Criterion): Node {
  const stats = criterion.enter(rows);
  return newNode(
    stats,
    undefined,
    children.length > 0 ? children.map((child) => asNode(child, criterion)) : undefined,
  );
}

function distinct(alphas: number[]): number[] {
  return alphas
    .toSorted((a, b) => a - b)
    .filter((alpha, i, sorted) => i === 0 || alpha > sorted[i - 1] * (1 + 1e-6));
}

function expectClose(actual: number, expected: number, tolerance = 1e-9): void {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * Math.abs(expected) + 1e-12);
}
