import { levelFinder } from "../table/values/labels.ts";
import type { Tree } from "../tree/tree.ts";

/**
 * Five of Okabe and Ito's hues, then each time the colour furthest in OKLab from all before it, with
 * normal vision and with each kind of colour blindness. All hold on both the light and the dark surface.
 */
const FIRST_COLORS = `
  #3274c9 #eb9f1c #1aa483 #cf5220 #79c4ee #884070 #c4dc94 #ac88e8 #a03410 #584ca0
  #f4acc4 #1c704c #887c4c #dc7094 #94b858 #7094b8 #a064ac #64e8dc #c48864 #4cc4ac
  #588810 #b84c70 #705834 #407c88 #ac9410 #c4b888
`
  .trim()
  .split(/\s+/);

/** For a positive class. */
const ATTENTION_COLOR = "#cf5220";

/** For the classes beside it: no warm hue, and as far apart as `FIRST_COLORS`. */
const CALM_COLORS = "#7094b8 #34c4a0 #644c94 #d0dc88 #407c7c #c4acf4 #94ac4c #8864b8 #88e8d0".split(" ");

/** For rows that belong to none of the classes shown. */
const OTHER_COLOR = "#9aa1ab";

const GOLDEN_ANGLE = 137.508;
const LIGHTNESSES = [0.44, 0.72, 0.57];
/** Green to violet. */
const CALM_HUES = { from: 90, to: 290 };

/**
 * The colour of a class as `#rrggbb` where none is positive, the same in every theme. Past ten classes
 * no palette stays distinct for every reader, so whatever is coloured must also be named.
 */
export function classColor(index: number): string {
  if (index < 0) return OTHER_COLOR;
  return FIRST_COLORS[index] ?? fromHsl(index * GOLDEN_ANGLE, 0.48, LIGHTNESSES[index % LIGHTNESSES.length]);
}

/** By a tree's own list of classes, which its merged copies share and no export sees. */
const borrowedColors = new WeakMap<string[], string[]>();

/** A copy of a tree whose classes are drawn as they are in `other`. Those that `other` lacks get further colours. */
export function inColorsOf(tree: Tree, other: Tree): Tree {
  const [findClass, colorOf] = [levelFinder(other.classes), classColors(other)];
  let next = other.classes.length;
  const classes = [...tree.classes];
  const colors = classes
    .map(findClass)
    .map((same) => colorOf(same === undefined ? next++ : other.classes.indexOf(same)));
  borrowedColors.set(classes, colors);
  return { ...tree, classes };
}

/** Colours an index into a tree's classes. A positive class draws the eye, and the others make way for it. */
export function classColors({
  classes,
  positive,
}: Pick<Tree, "classes" | "positive">): (index: number) => string {
  const borrowed = borrowedColors.get(classes);
  if (borrowed) return (index) => borrowed[index] ?? OTHER_COLOR;
  if (positive === undefined) return classColor;
  const caught = classes.indexOf(positive);
  return (index) => {
    if (index < 0) return OTHER_COLOR;
    return index === caught ? ATTENTION_COLOR : calmColor(index - Number(index > caught));
  };
}

function calmColor(index: number): string {
  const hue = CALM_HUES.from + ((index * GOLDEN_ANGLE) % 360) * ((CALM_HUES.to - CALM_HUES.from) / 360);
  return CALM_COLORS[index] ?? fromHsl(hue, 0.32, LIGHTNESSES[index % LIGHTNESSES.length]);
}

const LOW_TO_HIGH = [
  [50, 116, 201],
  [150, 165, 170],
  [235, 140, 28],
];

/** The colour of a regression value, as `#rrggbb`: blue at 0, the low end of its range, and orange at 1. */
export function valueColor(share: number): string {
  const position = Math.min(Math.max(Number.isNaN(share) ? 0.5 : share, 0), 1) * 2;
  const step = Math.min(Math.floor(position), 1);
  const [from, to] = [LOW_TO_HIGH[step], LOW_TO_HIGH[step + 1]];
  return toHex(from.map((channel, i) => channel + (to[i] - channel) * (position - step)));
}

function fromHsl(hue: number, saturation: number, lightness: number): string {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (offset: number): number => {
    const sector = (offset + hue / 30) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return toHex([channel(0), channel(8), channel(4)]);
}

function toHex(channels: number[]): string {
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}
