import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PAINTS } from "./diagram/paint.ts";
import { STRONGEST_SHADE } from "./node-color.ts";
import { classColor, classColors, valueColor } from "./palette.ts";
import { FONT_FAMILY } from "./text/measure.ts";

/** On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity. */
const VISIONS = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
const RGB_TO_CONES = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63];
const CONES_TO_OKLAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087];

const times = (matrix: number[], [a, b, c]: number[]) =>
  [0, 3, 6].map((row) => matrix[row] * a + matrix[row + 1] * b + matrix[row + 2] * c);

const channelsOf = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
const linear = (channels: number[]) => channels.map((channel) => ((channel + 0.055) / 1.055) ** 2.4);

function distance(first: string, second: string, vision: number[]) {
  const [a, b] = [first, second].map((hex) => {
    const seen = times(vision, linear(channelsOf(hex))).map((channel) => Math.min(Math.max(channel, 0), 1));
    return times(CONES_TO_OKLAB, times(RGB_TO_CONES, seen).map(Math.cbrt));
  });
  return Math.hypot(...a.map((value, axis) => value - b[axis]));
}

const classes = Array.from({ length: 100 }, (_, index) => `class ${index}`);
const withPositive = classColors({ classes, positive: "class 3" });

test.each(Object.entries(VISIONS))(
  "ten classes, and the ends of the value ramp, differ under %s",
  (_name, vision) => {
    for (let first = 0; first < 10; first++) {
      for (let second = 0; second < first; second++) {
        // About four times the smallest difference that can be seen.
        expect(distance(classColor(first), classColor(second), vision)).toBeGreaterThan(0.08);
        expect(distance(withPositive(first), withPositive(second), vision)).toBeGreaterThan(0.08);
      }
    }
    expect(distance(valueColor(0), valueColor(1), vision)).toBeGreaterThan(0.2);
  },
);

test("only the positive class is warm, wherever it comes among the classes", () => {
  const isWarm = ([red, green, blue]: number[]) => red > Math.max(green, blue);
  expect(classes.filter((_, index) => isWarm(channelsOf(withPositive(index))))).toEqual(["class 3"]);
  expect(classColors({ classes, positive: "class 0" })(0)).toBe(withPositive(3));
});

test.each(Object.entries(PAINTS))(
  "ink reads on the strongest shade in the %s theme",
  (_name, { ink, surface }) => {
    // The positive class's colour, and those of two classes that have costs alone.
    for (const color of [withPositive(3), classColor(0), classColor(1)]) {
      const shade = channelsOf(surface).map(
        (under, at) => under + STRONGEST_SHADE * (channelsOf(color)[at] - under),
      );
      const [darker, lighter] = [shade, channelsOf(ink)]
        .map(linear)
        .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
        .sort((a, b) => a - b);
      expect(lighter / darker).toBeGreaterThan(4.5);
    }
  },
);

test.each([classColor, withPositive])("a hundred classes get a hundred colours", (colorOf) => {
  const colors = classes.map((_, index) => colorOf(index));
  expect(new Set(colors).size).toBe(100);
  for (const color of colors) expect(color).toMatch(/^#[\da-f]{6}$/);
});

test("pictures use the page's colours and font", () => {
  const css = readFileSync(new URL("theme.css", import.meta.url), "utf8");
  for (const [token, light] of Object.entries(PAINTS.light)) {
    expect(css).toContain(`--copse-${token}: light-dark(${light}, ${PAINTS.dark[token]});`);
  }
  expect(css).toContain(`--copse-font: ${FONT_FAMILY};`);
});
