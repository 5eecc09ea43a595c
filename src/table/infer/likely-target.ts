import type { Column, Table } from "../table.ts";
import { quoted } from "../wording.ts";
import { wordsOf } from "./left-out.ts";
import { countDistinct, guessTarget, usableTargets } from "./target.ts";

const OUTCOME =
  /^(is |has |did |was )?(target|label|outcome|class|y|response|result|survived|survival|died|death|churn(ed)?|exited|attrition|default(ed)?|fraud|spam|diagnosis|disease|species|approved|converted|purchased|readmitted)$/;
/** Often the thing to predict, and often not. */
const PERHAPS =
  /(^| )(target|label|outcome|status|default|price|value|quality|score|charges|sales|revenue|grade)( |$)/;
const SELDOM =
  /(^| )(lat|latitude|lon|lng|long|longitude|year|month|day|zip|postcode|sex|gender|notes?|comments?)( |$)/;
/** A survey's weights. A plain "weight" may well be a body's. */
const SAMPLING_WEIGHT = /^(wgt|(p|fnl|sample|sampling|survey) ?(weights?|wgt|wt))$/;
/** Words in a file's name that say nothing about its subject. */
const FILLER = /^(data|dataset|train|test|sample|table|file|csv|xlsx|parquet|gz)$/;
const FEW_CLASSES = 20;
/** Letters or states may be classes. More labels than this are likelier names or codes. */
const MANY_LABELS = 100;
const MOST_SUGGESTED = 3;

export interface LikelyTarget {
  /** The likeliest first. */
  columns: string[];
  /** Whether the first stands out enough to go ahead without asking. */
  isSure: boolean;
  /** Why a column that looked likelier is not among them. */
  passedOver?: string;
}

/** Goes by each column's name, the file's name, what the column holds and where it stands. It is never the `weight` column. */
export function likelyTarget(table: Table, fileName = "", weight?: string): LikelyTarget {
  const sampling = table.columns.filter(({ name }) => SAMPLING_WEIGHT.test(wordsOf(name)));
  const usual = guessTarget(table, weight ?? sampling.at(-1)?.name);
  const subject = wordsOf(fileName)
    .split(" ")
    .filter((word) => !FILLER.test(word));
  const usable = usableTargets(table, weight);
  // Beside an x, a y is a coordinate.
  const hasX = table.columns.some(({ name }) => wordsOf(name) === "x");
  const merit = (column: Column): number => {
    if (sampling.includes(column)) return -10;
    const words = wordsOf(column.name);
    const classes = countDistinct(column, FEW_CLASSES);
    const isSubject = words.length > 2 && words.split(" ").every((word) => subject.includes(word));
    const isOutcome = OUTCOME.test(words) && !(hasX && words === "y");
    const named = isOutcome ? 4 : PERHAPS.test(words) ? 1.5 : SELDOM.test(words) ? -3 : 0;
    const nature = classes === 2 ? 1 : classes <= FEW_CLASSES ? 0.5 : classes > MANY_LABELS ? -2 : 0;
    const place = column.name === usual ? 2 : column === usable[0] ? 0.4 : 0;
    return named + (isSubject ? 4 : 0) + nature + place;
  };
  const ranked = usable
    .map((column) => ({ name: column.name, merit: merit(column) }))
    .sort((a, b) => b.merit - a.merit);
  if (ranked.length === 0) return { columns: [usual], isSure: true };
  const [first, second] = ranked;
  const isSure = !second || (first.merit >= 2.5 && first.merit - second.merit >= 1);
  const columns = ranked.slice(0, MOST_SUGGESTED).map(({ name }) => name);
  const isNamed = (name: string): boolean => OUTCOME.test(wordsOf(name));
  const constant = table.columns.findLast(
    (column) =>
      (isNamed(column.name) || column === table.columns.at(-1)) &&
      column.name !== weight &&
      countDistinct(column, 1) === 1,
  );
  if (!constant || isNamed(first.name)) return { columns, isSure };
  const passedOver = `${quoted(constant.name)} looks like the target, but has the same value in every row, so there is nothing to learn of it.`;
  return { columns, isSure: false, passedOver };
}
