import { extent, greatest } from "d3-array";
import { sum } from "../../../core/sum.ts";
import { type Feature, isCategory, levelsOf, sortedRows, type Target } from "../../dataset.ts";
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
  const found = features.flatMap((feature) => asRepeatedId(feature, target) ?? []);
  return greatest(
    found.filter(({ likeness }) => !isByTime || likeness >= FIXED),
    ({ merit }) => merit,
  )?.feature;
}

function asRepeatedId(feature: Feature, target: Target): RepeatedId | undefined {
  const rows = feature.values.length;
  const words = wordsOf(feature.schema.name);
  const isNamed = (KEY_NAME.test(words) || UNIT_NAME.test(words)) && !KIND_NAME.test(words);
  const fewest = isNamed ? FEWEST_IDS.named : FEWEST_IDS.other;
  if (!isNamed && QUANTITY_NAME.test(words)) return undefined;
  const room = roomForIds(feature);
  if (room < fewest) return undefined;
  const hasDigits = isCategory(feature) && levelsOf(feature).every((level) => /\d/.test(level));
  const isCoded = (hasDigits || IDENTIFIER_NAME.test(words)) && !KIND_NAME.test(words);
  if (!isNamed && !isCoded && room < rows / MOST_ROWS_EACH) return undefined;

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

/** At most how many ids the column holds. None, unless it is labels in no order or whole numbers. */
function roomForIds(feature: Feature): number {
  const { schema, values } = feature;
  if (isCategory(feature)) return schema.ordered ? 0 : levelsOf(feature).length;
  if (schema.type !== "number" || schema.clock || values.some((value) => value % 1)) return 0;
  const [least = 0, most = 0] = extent(values);
  return most - least + 1;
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
  const neighbours = firsts.slice(1).map((row, at) => spreadOf(target, [firsts[at], row]));
  return sum(neighbours) / neighbours.length >= spread / 2;
}
