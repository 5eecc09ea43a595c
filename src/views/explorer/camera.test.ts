import { expect, test } from "vitest";
import { outlineOf, unfoldTo } from "../diagram/outline.ts";
import { bushy, categories, classTarget, exampleOf, groups } from "../test-trees.ts";
import { boxesInView, centredOn, project, showing, wholeTree } from "./camera.ts";
import { firstFolding, levelsShown, refold, SMALLEST_START, toggled } from "./folding.ts";

const VIEW = { width: 1000, height: 600 };
const outline = outlineOf(bushy(1000).tree);
const [first] = firstFolding(outline, undefined, VIEW, []);
const { layout } = refold(first, unfoldTo(outline, Infinity));

test("a large tree opens with as much as can be read at once", () => {
  expect(first.layout.boxes.length).toBeGreaterThan(10);
  expect(first.layout.width).toBeLessThanOrEqual(VIEW.width / SMALLEST_START);
});

test.each([4, 8, 16, 1000])("a tree of %i leaves opens on a leaf", (leaves) => {
  for (const size of [VIEW, { width: 340, height: 360 }]) {
    const { nodes } = bushy(leaves).tree;
    const [, start] = firstFolding(outlineOf(bushy(leaves).tree), undefined, size, []);
    expect(nodes[start.node].split).toBeUndefined();
  }
});

test("seen whole, a thousand leaves still fill the view's height", () => {
  const { x, y, k, ky } = project(wholeTree(layout, VIEW), layout, VIEW);
  expect(Math.min(x, y)).toBeGreaterThan(0);
  expect(x + k * layout.width).toBeLessThan(VIEW.width);
  expect(y + ky * layout.height).toBeLessThan(VIEW.height);
  expect(ky * layout.height).toBeGreaterThan(0.8 * VIEW.height);
});

test("any box can be brought into view, and few are drawn with it", () => {
  let camera = wholeTree(layout, VIEW);
  for (const box of layout.boxes.filter(({ node }) => node % 37 === 0)) {
    camera = showing(box, camera, VIEW);
    const drawn = boxesInView(layout, camera, VIEW);
    expect(drawn.includes(box)).toBe(true);
    expect(drawn.length).toBeLessThan(50);
  }
});

test("under a split with a thousand branches, only those in view are drawn", () => {
  const codes = Array.from({ length: 1000 }, (_, code) => code);
  const levels = codes.map(String);
  const fan = outlineOf(
    exampleOf(
      groups(
        "c",
        levels.map((level) => [level]),
      ),
      [categories("c", levels, codes)],
      classTarget(
        "y",
        ["a"],
        codes.map(() => 0),
      ),
    ).tree,
  );
  const open = firstFolding(fan, undefined, VIEW, [0])[0].layout;
  expect(open.boxes).toHaveLength(1001);
  expect(boxesInView(open, centredOn(open.boxes[0].x, 0, 1, VIEW), VIEW).length).toBeLessThan(20);
});

test("unfolding a split brings back what was open under it", () => {
  const three = refold(first, unfoldTo(outline, 3));
  const folded = toggled(three, three.layout.boxes[1]);
  const again = toggled(folded, folded.layout.boxes[1]);
  expect([three, folded, again].map((state) => levelsShown(state.layout))).toEqual([3, undefined, 3]);
});
