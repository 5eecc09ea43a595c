import fc from "fast-check";
import { expect, test } from "vitest";
import type { Draft } from "../../tree/assemble.ts";
import { lineageOf } from "../../tree/shape.ts";
import {
  awkwardLabels,
  bushy,
  categories,
  classification,
  classTarget,
  exampleOf,
  groups,
  oblique,
  regression,
} from "../test-trees.ts";
import { NOTE_FONT, TITLE_FONT, textWidth } from "../text/measure.ts";
import { fitToWidth } from "./fit.ts";
import { type Box, labelHeight, PADDING } from "./layout.ts";
import { outlineOf } from "./outline.ts";

const CARD_WIDTH = 429;
const LEVELS = Array.from({ length: 30 }, (_, level) => `level ${"長".repeat(level)}`);
const codes = Array.from({ length: 600 }, (_, row) => row);
const columns = [0, 1, 2, 3].map((depth) =>
  categories(
    `column ${depth}`,
    LEVELS,
    codes.map((row) => Math.floor(row / (depth + 1)) % 30),
  ),
);
const target = classTarget(
  "y",
  ["a", "a much longer name for a class"],
  codes.map((row) => Number(row % 7 > 3)),
);

const draftAt = (depth: number): fc.Arbitrary<Draft> =>
  depth === columns.length
    ? fc.constant({})
    : fc.oneof(
        fc.constant({}),
        ...[3, 3, depth < 2 ? 12 : 2].map((maxLength) =>
          fc.array(draftAt(depth + 1), { minLength: 2, maxLength }).map((below) =>
            groups(
              `column ${depth}`,
              below.map((_, child) => LEVELS.filter((_, level) => level % below.length === child)),
              ...below,
            ),
          ),
        ),
      );
const examples = draftAt(0).map((draft) => exampleOf(draft, columns, target));
const widths = fc.integer({ min: 260, max: 1400 });
const RUNS = { seed: 1, numRuns: 80 };

/** With the label above it. */
function overlap(a: Box, b: Box) {
  const across = Math.abs(a.x - b.x) < (a.width + b.width) / 2;
  return across && a.y - labelHeight(a) < b.y + b.height && b.y - labelHeight(b) < a.y + a.height;
}

test("boxes stay inside the width, never overlap, and hold their text", () => {
  fc.assert(
    fc.property(examples, widths, ({ tree, evidence }, width) => {
      const { boxes, width: used } = fitToWidth(outlineOf(tree), width, evidence);
      expect(used).toBeLessThan(width + 0.01);
      for (const [index, box] of boxes.entries()) {
        expect(Math.abs(box.x - used / 2) + box.width / 2).toBeLessThanOrEqual(used / 2);
        expect(boxes.slice(0, index).some((other) => overlap(box, other))).toBe(false);
        const lines = [
          ...box.title.map((line) => textWidth(line, TITLE_FONT)),
          ...(box.edge?.label.map((line) => textWidth(line, NOTE_FONT)) ?? []),
        ];
        expect(Math.max(...lines)).toBeLessThanOrEqual(box.width);
      }
    }),
    RUNS,
  );
});

test("folding loses no row and no leaf", () => {
  fc.assert(
    fc.property(examples, widths, fc.boolean(), ({ tree }, width, merge) => {
      const outline = outlineOf(tree, merge);
      const ends = fitToWidth(outline, width).boxes.filter(({ kind }) => kind !== "split");
      expect(ends.reduce((rows, { content }) => rows + content.rows, 0)).toBe(codes.length);
      expect(ends.reduce((total, { leaves }) => total + leaves, 0)).toBe(outline.leaves[0]);
    }),
    RUNS,
  );
});

test("a traced row's leaf is drawn even where its branch is the smallest of thirty", () => {
  const { tree } = exampleOf(
    groups(
      "column 2",
      LEVELS.map((level) => [level]),
    ),
    columns,
    target,
  );
  const { boxes } = fitToWidth(outlineOf(tree), CARD_WIDTH, undefined, [0, 30]);
  expect(boxes.map(({ kind }) => kind)).toEqual(["split", "leaf", "leaf", "leaf", "leaf", "others"]);
  expect(boxes[4].node).toBe(30);
});

test("a traced row is followed below the levels that a card otherwise shows", () => {
  const { tree } = bushy(64);
  const path = lineageOf(tree, 44);
  const drawn = fitToWidth(outlineOf(tree), 660, undefined, path).boxes.map(({ node }) => node);
  expect(drawn).toEqual(expect.arrayContaining(path));
});

test.each(Object.entries({ classification, regression, oblique, awkwardLabels }))(
  "%s at depth 2 fits a card whole, on a desk and on a phone",
  (_name, { tree, evidence }) => {
    expect(fitToWidth(outlineOf(tree), CARD_WIDTH, evidence).height).toBeLessThanOrEqual(282);
    for (const width of [CARD_WIDTH, 300]) {
      expect(fitToWidth(outlineOf(tree), width, evidence).boxes).toHaveLength(tree.nodes.length);
    }
  },
);

test("edges are as wide as their rows", () => {
  const [, left, , , right] = fitToWidth(outlineOf(classification.tree), CARD_WIDTH).boxes;
  expect(Number(left.edge?.width) / Number(right.edge?.width)).toBeCloseTo(
    left.content.rows / right.content.rows,
  );
});

test("a leaf's name takes up its padding sooner than break in two", () => {
  const name = "Chinstrap";
  const { tree } = exampleOf(
    groups(
      "column 0",
      LEVELS.slice(0, 4).map((level) => [level]),
    ),
    columns,
    classTarget(
      "y",
      [name],
      codes.map(() => 0),
    ),
  );
  const leaves = Array.from(
    { length: 30 },
    (_, step) => fitToWidth(outlineOf(tree), 260 + 4 * step).boxes[1],
  );
  const spare = ({ width }: Box) => width - textWidth(name, TITLE_FONT);
  const tight = leaves.filter((leaf) => spare(leaf) >= 4 && spare(leaf) < 2 * PADDING.x);
  expect(tight.length).toBeGreaterThan(0);
  for (const { title } of tight) expect(title).toEqual([name]);
});
