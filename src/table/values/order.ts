import { labelKey } from "./labels.ts";

const FEWEST_LEVELS = 3;
const MOST_LEVELS = 100;

/** Each from least to most. Words that share a step are separated by `|`. */
const SCALES = [
  "none|no|absent|zero, very low|minimal, low|lo, medium low|below average, medium|med|mid|middle|moderate|average|normal|intermediate, medium high|above average, high|hi, very high|vhigh, critical|extreme|urgent",
  "none|absent|normal, minimal|trace, slight|mild|minor, moderate, severe|major|serious, very severe|critical|extreme",
  "very poor|very bad|terrible, poor|bad, below average, fair|ok|okay, average|neutral, above average, good, very good, excellent, outstanding",
  "xs|very small|tiny, s|small, m|medium|med, l|large|big, xl|very large|huge, xxl",
  "never, almost never|very rarely, rarely|seldom, occasionally, sometimes, often|frequently, very often|usually|almost always, always",
  "never, yearly|annually, quarterly, monthly, weekly, daily",
  "beginner|novice, intermediate, advanced, expert",
].map((scale) => scale.split(", ").map((step) => step.split("|")));

const STRENGTHS: [RegExp, number][] = [
  [/^(strongly|extremely|completely|totally) /, 4],
  [/^very /, 3],
  [/^(somewhat|slightly|fairly|moderately|rather|mostly) /, 1],
];
const NEUTRAL = /^(neutral|neither .* nor .*|undecided)$/;

const NUMBER = String.raw`\p{Sc}?(\d+(?:,\d{3})*(?:\.\d+)?) ?([km](?![a-z]))?`;
const BAND = new RegExp(
  `^(<=?|≤|under|below|less than|up to|>=?|≥|over|above|more than)? ?[[(]?${NUMBER}(?: ?(?:[-–]|to|,(?=.*[)\\]]$)) ?${NUMBER})?[)\\]]?(.*)$`,
  "u",
);
const OPEN_END = /[-+–]|\b(or|and) (more|over|older|above|less|under|younger|below)\b/g;

/** A category's labels from least to most, where their order is plain. They come in display order. */
export function guessOrder(levels: string[], column: string): string[] | undefined {
  if (levels.length < FEWEST_LEVELS || levels.length > MOST_LEVELS) return undefined;
  const keys = levels.map((level) => labelKey(level).replaceAll("_", " "));
  const onScales = SCALES.map((steps) =>
    keys
      .map((key) => steps.findIndex((words) => words.includes(key.replace("-", " "))))
      .map((step) => (step < 0 ? Number.NaN : step)),
  );
  const ranks = [
    ...onScales,
    agreementRanks(keys),
    bandRanks(keys),
    numberedRanks(keys),
    gradeRanks(keys, column),
  ].find((found) => found && !found.some(Number.isNaN) && new Set(found).size === levels.length);
  return ranks && [...levels.keys()].sort((a, b) => ranks[a] - ranks[b]).map((level) => levels[level]);
}

/** "Strongly disagree" to "Strongly agree", or "Unhappy" to "Very happy": one word, with strengths and a negation. */
function agreementRanks(keys: string[]): number[] | undefined {
  const answers = keys.map((key) => {
    const [pattern, strength = 2] = STRENGTHS.find(([start]) => start.test(key)) ?? [];
    return { word: pattern ? key.replace(pattern, "") : key, strength, isNeutral: NEUTRAL.test(key) };
  });
  const [stem] = answers
    .flatMap(({ word, isNeutral }) => (isNeutral ? [] : word))
    .sort((a, b) => a.length - b.length);
  return answers.map(({ word, strength, isNeutral }) => {
    if (isNeutral) return 0;
    if (word === stem) return strength;
    if (word === `not at all ${stem}`) return -4;
    return ["dis", "un", "in", "not "].some((prefix) => word === prefix + stem) ? -strength : Number.NaN;
  });
}

/** "Under 10k", "10k-25k", "60+", and plain numbers among them. They must share a unit, and must not overlap. */
function bandRanks(keys: string[]): number[] | undefined {
  const amountOf = (digits: string, scale?: string): number =>
    Number(digits.replaceAll(",", "")) * ({ k: 1e3, m: 1e6 }[scale ?? ""] ?? 1);
  const bands = keys.map((key) => {
    const [, side, from = "NaN", fromScale, to, toScale, rest = ""] =
      BAND.exec(key.replace(/^(none|nil)$/, "0")) ?? [];
    const low = amountOf(from, fromScale ?? (Number(from) < Number(to) ? toScale : undefined));
    const nudge = side ? (/^(>|≥|over|above|more)/.test(side) ? 1e-9 : -1e-9) : 0;
    const unit = rest.replace(OPEN_END, "").trim().replace(/s$/, "");
    const isMarked = Boolean(side || to) || key === "none" || key === "nil" || rest.search(OPEN_END) >= 0;
    return { rank: low + nudge * (1 + low), low, high: to ? amountOf(to, toScale) : low, unit, isMarked };
  });
  const sorted = bands.toSorted((a, b) => a.rank - b.rank);
  const units = new Set(bands.map(({ unit }) => unit).filter(Boolean));
  const areBands =
    bands.some(({ isMarked }) => isMarked) &&
    units.size <= 1 &&
    !/\d/.test([...units].join()) &&
    sorted.every(({ low, high }, place) => low <= high && !(low < sorted[place - 1]?.high));
  return areBands ? bands.map(({ rank }) => rank) : undefined;
}

/** "1st", "2nd", "3rd". A number before a label, as in "1 - Sales", may be a mere code. */
function numberedRanks(keys: string[]): number[] {
  return keys.map((key) => Number(/^(\d+)(st|nd|rd|th)\b/.exec(key)?.[1]));
}

/** "A1" to "G5", or "A+" to "F", under a name that says that they are grades. */
function gradeRanks(keys: string[], column: string): number[] | undefined {
  if (!/grade|rating/i.test(column)) return undefined;
  return keys.map((key) => {
    const [, letter = "", step] = /^([a-g])([1-9+-]?)$/.exec(key) ?? [];
    return 20 * letter.charCodeAt(0) + ({ "+": -1, "-": 1 }[step] ?? Number(step));
  });
}
