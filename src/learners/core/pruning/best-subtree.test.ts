import { expect, test } from "vitest";
import { randomIndex, seededRandom } from "../../../core/random.ts";
import { pruneToLeaves } from "./best-subtree.ts";

function randomTree(random, depth) {
  const loss = randomIndex(random, 4 ** depth + 2);
  if (depth === 0 || random() < 0.2) return { loss };
  return {
    loss,
    children: Array.from({ length: 2 + randomIndex(random, 2) }, () => randomTree(random, depth - 1)),
  };
}

const leavesOf = (node) => node.children?.flatMap(leavesOf) ?? [node];

/** The leaves and the loss of every way to cut a tree back. */
function everyPruning({ loss, children }) {
  const join = (all, child) =>
    all.flatMap(([leaves, sum]) => everyPruning(child).map(([more, loss]) => [leaves + more, sum + loss]));
  return [[1, loss], ...(children?.reduce(join, [[0, 0]]) ?? [])];
}

test("it finds the least loss that enumeration does, with the fewest leaves", () => {
  for (let seed = 0; seed < 200; seed++) {
    const [root, maxLeaves] = [randomTree(seededRandom(seed), 3), 1 + (seed % 9)];
    const [best] = everyPruning(root)
      .filter(([leaves]) => leaves <= maxLeaves)
      .sort(([a, lossA], [b, lossB]) => lossA - lossB || a - b);
    pruneToLeaves(
      root,
      maxLeaves,
      ({ loss }) => loss,
      (node) => delete node.children,
    );
    const leaves = leavesOf(root);
    expect([leaves.length, leaves.reduce((sum, { loss }) => sum + loss, 0)]).toEqual(best);
  }
});
