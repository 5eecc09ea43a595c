import { greatest } from "d3-array";
import { sampleIndices, seededRandom, shuffle } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import { type Feature, isCategory, levelsOf, type Target } from "../../dataset.ts";
import { sortedRows } from "../../subset.ts";
import { IDENTIFIER_NAME, KEY_NAME, QUANTITY_NAME, wordsOf } from "../left-out.ts";
import { outcomesOf, spreadOf, tally } from "./outcomes.ts";

/** Tested on `wordsOf` a name: what a table may well have several rows of. */
export const UNIT_NAME =
  /^(patient|subject|participant|person|customer|client|user|account|student|employee|animal|household|machine|device|engine|unit|sample|specimen|session)( ?(id|no|nr|num|number|code|name))?$/;
/** Places and kinds come round again in new data, even under a name such as "store_id". */
const KIND_NAME = /store|shop|branch|region|country|state|zip|post|product|category|type|class/;
/** With fewer values, or more rows to each, a column is a category unless its name and its outcomes say otherwise. */
const FEWEST_IDS = { named: 10, other: 20 };
const MOST_ROWS_EACH = 30;
/** Of `likeness`: the outcome goes largely with the id, or is all but fixed by it. */
const [LARGELY, FIXED] = [0.5, 0.9];

/** So many times the root of the rows hold some 200 pairs, if each id has two rows. */
const GLANCE_FACTOR = 20;
const GLANCED_REPEATS = 60;

/** The target, with some of its rows in random order and their `spreadOf`. */
interface Context {
  target: Target;
  rows: number[];
  spread: number;
}

interface RepeatedId {
  feature: Feature;
  /** The intraclass correlation: 1 if an id's rows all have one outcome, and 0 if they are no more alike than any. */
  likeness: number;
  merit: number;
}

/**
 * The column that says whose rows these are, where there are several for each patient or machine. If the rows are
 * split through time, an id that comes round again is a fair feature, unless it all but fixes the outcome.
 */
export function findRepeatedId(features: Feature[], target: Target, isByTime: boolean): Feature | undefined {
  const random = seededRandom(0);
  const total = outcomesOf(target).length;
  const rows = shuffle(
    [...sampleIndices(random, total, Math.ceil(GLANCE_FACTOR * Math.sqrt(total)))],
    random,
  );
  const context = { target, rows, spread: spreadOf(target, rows) };
  const found = features.flatMap((feature) => asRepeatedId(feature, context) ?? []);
  return greatest(
    found.filter(({ likeness }) => !isByTime || likeness >= FIXED),
    ({ merit }) => merit,
  )?.feature;
}

export function isNamedAsId({ schema }: Feature): boolean {
  const words = wordsOf(schema.name);
  return (KEY_NAME.test(words) || UNIT_NAME.test(words)) && !KIND_NAME.test(words);
}

function asRepeatedId(feature: Feature, context: Context): RepeatedId | undefined {
  const { schema, values } = feature;
  const { target } = context;
  const rows = values.length;
  const words = wordsOf(schema.name);
  const isNamed = isNamedAsId(feature);
  if (schema.type === "date" || schema.clock || schema.ordered) return undefined;
  if (!isNamed && QUANTITY_NAME.test(words)) return undefined;
  const hasDigits = isCategory(feature) && levelsOf(feature).every((level) => /\d/.test(level));
  const isCoded = (hasDigits || IDENTIFIER_NAME.test(words)) && !KIND_NAME.test(words);
  const fewest = isNamed ? FEWEST_IDS.named : FEWEST_IDS.other;
  // With room to spare, since these figures are rough.
  const rough = glance(feature, context);
  const mostRowsEach = 2 * (isNamed || isCoded ? rows / fewest : MOST_ROWS_EACH);
  if (rough.rowsEach === 1 || rough.rowsEach > mostRowsEach) return undefined;
  if (!isNamed && !(rough.likeness >= LARGELY / 2)) return undefined;

  const groups = groupsOf(feature);
  const repeated = groups.filter((group) => group.length > 1);
  const members = repeated.flat();
  // The size of a typical row's group, which a few common labels among many rare ones make large.
  const rowsEach = sum(groups.map(({ length }) => length ** 2)) / rows;
  if (repeated.length < fewest || members.length < rows / 4 || rowsEach > rows / 5) return undefined;
  const spread = spreadOf(target, members);
  const within = sum(repeated.map((group) => group.length * spreadOf(target, group))) / members.length;
  const likeness = 1 - within / spread || 0;

  const isSmall = groups.length >= FEWEST_IDS.other && rowsEach <= MOST_ROWS_EACH;
  if (isNamed) {
    // Of two ids, one within the other, the outer one keeps both together.
    const merit = (likeness >= LARGELY ? 4 : 3) - groups.length / rows;
    return isSmall || likeness >= LARGELY ? { feature, likeness, merit } : undefined;
  }
  const isPanel = isCoded || repeated.every(({ length }) => length === repeated[0].length);
  const needed = isSmall ? (isPanel ? LARGELY : FIXED) : isCoded ? FIXED : Infinity;
  if (likeness < needed || !isArbitrary(feature, repeated, target, spread)) return undefined;
  return { feature, likeness, merit: likeness + Number(isCoded) };
}

/**
 * Looks at random rows until some values have come twice. That gives the rows for each value and the likeness
 * roughly, which rules out most columns of a large table without reading them through.
 */
function glance(
  { values }: Feature,
  { target, rows, spread }: Context,
): { rowsEach: number; likeness: number } {
  const outcomes = outcomesOf(target);
  const isClasses = target.task === "classification";
  // Rows of a rare class are seldom met, and only they can be unlike.
  const wanted = GLANCED_REPEATS / (isClasses ? 2 * spread : 1);
  const seen = new Map<number, number[]>();
  let [looked, pairs, repeats, within] = [0, 0, 0, 0];
  while (looked < rows.length && repeats < wanted) {
    const row = rows[looked++];
    if (Number.isNaN(values[row])) continue;
    if (!Number.isInteger(values[row])) return { rowsEach: Infinity, likeness: 0 };
    const earlier = seen.get(values[row]) ?? [];
    if (earlier.length > 0) {
      const difference = outcomes[row] - outcomes[earlier[earlier.length - 1]];
      within += isClasses ? Number(difference !== 0) : difference ** 2 / 2;
      pairs += earlier.length;
      repeats++;
    } else seen.set(values[row], earlier);
    earlier.push(row);
  }
  return { rowsEach: 1 + (2 * pairs * values.length) / looked ** 2, likeness: 1 - within / repeats / spread };
}

/** The rows of each value, by ascending value. */
function groupsOf(feature: Feature): number[][] {
  const groups: number[][] = [];
  let last = Number.NaN;
  for (const row of sortedRows(feature)) {
    if (Number.isNaN(feature.values[row])) break;
    if (feature.values[row] !== last) groups.push([]);
    groups[groups.length - 1].push(row);
    last = feature.values[row];
  }
  return groups;
}

/** No simple rule explains the groups' outcomes: not a threshold or a trend in a number, nor a few telling labels. */
function isArbitrary(feature: Feature, groups: number[][], target: Target, spread: number): boolean {
  const firsts = groups.map(([row]) => row);
  const outcomes = outcomesOf(target);
  const commonest = greatest(tally(firsts.map((row) => outcomes[row])).values()) as number;
  if (firsts.length - commonest < 5) return false;
  if (isCategory(feature)) return true;
  // Next but one as well, since another column may make neighbours alternate around a trend.
  const neighbours = [1, 2].flatMap((step) =>
    firsts.slice(step).map((row, at) => spreadOf(target, [firsts[at], row])),
  );
  return sum(neighbours) / neighbours.length >= spread / 2;
}
