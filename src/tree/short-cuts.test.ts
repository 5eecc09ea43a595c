import { expect, test } from "vitest";
import { leavesOfRows } from "./route.ts";
import { withShortCuts } from "./short-cuts.ts";
import { awkwardData, randomTree } from "./test-trees.ts";

test("shortening the cuts of any tree moves no training row", () => {
  for (let seed = 0; seed < 40; seed++) {
    const data = awkwardData("classification", 200, seed);
    const tree = randomTree(data, 5, seed);
    const short = withShortCuts(tree, data);
    expect(short).not.toEqual(tree);
    expect(leavesOfRows(short, data.features, data.rows)).toEqual(
      leavesOfRows(tree, data.features, data.rows),
    );
  }
});
