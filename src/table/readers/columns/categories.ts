import { group } from "d3-array";
import type { LabelColumn } from "../../table.ts";
import { areBooleans, casedKey, labelKey, levelFinder, sortLabels, truthOf } from "../../values/labels.ts";
import { missingTestAmong } from "../../values/missing.ts";
import { guessOrder } from "../../values/order.ts";
import { listed, quoted, quotedList } from "../../wording.ts";
import { type Collector, type ColumnPlan, trimmed } from "./collector.ts";
import { missingNotes, missingSpellings, type Reading } from "./reading.ts";

export function readLabels(cells: Collector): Reading {
  const { plan, spellings, rows } = cells;
  const { name, given, trained, type: known } = plan;
  const findLevel = trained?.levels && levelFinder(trained.levels);
  const isMissingWord = missingTestAmong(trained?.levels ?? spellings);
  const isMissing = (text: string): boolean =>
    given.missingWords !== false &&
    (isMissingWord(text) || Boolean(trained?.levels && trained.missingAs?.includes(text)));
  // For each spelling, the label that it stands for, or "" for a missing value.
  const labels = spellings.map((text) => findLevel?.(text) ?? (isMissing(text) ? "" : text));
  const absent = cells.codesWhere((code) => !labels[code]);
  const present = cells.codesWhere((code) => labels[code]);
  const missing = missingSpellings(cells, absent);
  const notes = missingNotes(missing.gapSpellings ?? []);
  if (!trained && given.missingWords !== false && labels.includes("NA"))
    notes.push('kept "NA" as a label, since the others are short codes too.');

  const stated = cells.storedAsText?.order;
  const type =
    known === "category" || known === "text" ? known : stated ? "category" : guessType(cells, present);
  if (type === "category" && !given.type) {
    const unknown = present.filter((code) => !findLevel?.(labels[code]));
    notes.push(...mergeSpellings(cells, labels, unknown));
  }

  // Free text has no order worth the time that sorting it would take.
  const different =
    type === "text" && !findLevel ? labels.filter(Boolean) : [...new Set(labels)].filter(Boolean);
  const sorted = type === "category" ? sortLabels(different) : different;
  const order = type === "category" ? orderOf(sorted, plan, notes, stated) : undefined;
  const levels = order ?? sorted;
  const levelOfCode = levelNumbers(labels, levels);
  const codes = trimmed(cells.codes, rows);
  for (let row = 0; row < rows; row++) codes[row] = levelOfCode[codes[row]];
  const column: LabelColumn = { name, type, levels, codes, ...(order && { ordered: true }), ...missing };
  const variants = type === "category" ? variantsOf(cells, labels) : [];
  return { plan, column: variants.length > 0 ? { ...column, variants } : column, notes };
}

function variantsOf(cells: Collector, labels: string[]): string[] {
  const folded = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const variants = new Set<string>();
  for (const [cell, code] of cells.written) {
    if (cell === labels[code] || !labels[code]) continue;
    const bare = cell.replace(/^ +|[ \r]+$/g, "");
    if (folded(bare) !== folded(labels[code])) variants.add(bare);
  }
  return [...variants];
}

/**
 * The user's order comes before one that the file has `stated`, and that before a guess. Labels that it leaves out come
 * after the others. Setting the type to category turns any order off.
 */
function orderOf(
  levels: string[],
  { name, given }: ColumnPlan,
  notes: string[],
  stated?: string[],
): string[] | undefined {
  const { type, order } = given;
  const findLevel = (order || stated) && levelFinder(levels);
  const inOrder = (labels: string[]) => new Set(labels.flatMap((label) => findLevel?.(label) ?? []));
  if (stated && (order ? order.length === 0 : !type)) return [...new Set([...inOrder(stated), ...levels])];
  const guessed = order || !type ? guessOrder(levels, name) : undefined;
  if (!order?.length) {
    const taken = guessed ?? (order && levels);
    if (taken && !order)
      notes.push(
        `read as ordered, from ${quoted(taken[0])} to ${quoted(taken[taken.length - 1])}. Set the type to category if they have no order.`,
      );
    return taken;
  }
  const placed = inOrder(order);
  const unknown = order.filter((label) => !findLevel?.(label));
  const rest = levels.filter((level) => !placed.has(level));
  if (unknown.length > 0) notes.push(`the order names ${quotedList(unknown)}, which no row has.`);
  if (rest.length > 0) notes.push(`the order leaves out ${quotedList(rest)}, which come last.`);
  return [...placed, ...rest];
}

function levelNumbers(labels: string[], levels: string[]): Int32Array {
  let levelOf: Map<string, number> | undefined;
  let next = 0;
  return new Int32Array(labels.length).map((_, code) => {
    const label = labels[code];
    if (!label) return -1;
    // Text keeps its order, so a million different labels need no second index.
    if (levels[next] === label) return next++;
    levelOf ??= new Map(levels.map((level, index) => [level, index]));
    return levelOf.get(label) ?? -1;
  });
}

/** Labels that hardly ever repeat are names or prose, not categories. */
function guessType(cells: Collector, present: number[]): LabelColumn["type"] {
  const filled = cells.countOf(present);
  const share = present.length / filled;
  const length = present.reduce((sum, code) => sum + cells.spellings[code].length, 0) / present.length;
  const isText =
    (filled >= 12 && share > 0.9) ||
    (present.length > 50 && share > 0.5) ||
    (present.length > 5 && share > 0.5 && length > 40);
  return isText ? "text" : "category";
}

/** Gives the labels that mean the same their commonest spelling, in place, and says which. */
function mergeSpellings(cells: Collector, labels: string[], codes: number[]): string[] {
  const { spellings, counts } = cells;
  const isBoolean = areBooleans(codes.map((code) => labelKey(spellings[code])));
  const meaningOf = (text: string) => (isBoolean ? truthOf(labelKey(text)) : labelKey(text));
  const groupsBy = (keyOf: (text: string) => unknown, some: number[]): number[][] => [
    ...group(some, (code) => keyOf(spellings[code])).values(),
  ];
  const alike = groupsBy(meaningOf, codes).filter((same) => same.length > 1);
  for (const same of alike) same.sort((a, b) => counts[b] - counts[a]);
  const cases = alike.map((same) => groupsBy(casedKey, same));
  const variantOf = (same: number[]) => ({ text: casedKey(spellings[same[0]]), rows: cells.countOf(same) });
  const telling = isBoolean ? undefined : cases.map((groups) => groups.map(variantOf)).find(isOnPurpose);
  const merged = telling ? cases.flat().filter((same) => same.length > 1) : alike;
  const notes = telling
    ? [
        `kept ${quotedList(telling.map(({ text }) => text))} apart, since these labels seem to differ by case on purpose.`,
      ]
    : [];
  if (merged.length === 0) return notes;
  for (const same of merged) for (const code of same) labels[code] = spellings[same[0]];
  const examples = merged.slice(0, 3).map((same) => {
    const [kept, ...others] = same.map((code) => spellings[code]);
    return `${quotedList(others, 3)} into ${quoted(kept)}`;
  });
  return [
    ...notes,
    `merged spellings of the same label: ${listed(examples, merged.length)}. Set the type to category to keep them apart.`,
  ];
}

/** A variant with fewer rows than this share of the commonest one's is a slip of the hand. */
const SLIP_SHARE = 0.1;
const LONGEST_CODE = 3;

/**
 * People type a word in lower case, in capitals or with capital initials. A code means its case (SS, Ss, ss), and so
 * do letters cased in any other way (AaBb, nPk), unless only a few rows have them so.
 */
function isOnPurpose(variants: { text: string; rows: number }[]): boolean {
  const most = Math.max(...variants.map(({ rows }) => rows));
  const common = variants.filter(({ rows }) => rows > SLIP_SHARE * most).map(({ text }) => text);
  const isTyped = (text: string): boolean =>
    text.split(/\P{L}+/u).every((word) => /^(\p{Lu}+|\p{Lu}?\p{Ll}*)$/u.test(word));
  const odd = common.filter((text) => !isTyped(text)).length;
  const isWord = /^(yes|no|low|mid|red|man|boy|old|new|bad|off|[mf])$/i.test(common[0]);
  const isCode = common[0].replace(/\P{L}/gu, "").length <= LONGEST_CODE && !isWord;
  return common.length > 1 && (isCode || odd > 1 || (odd > 0 && common.length > 2));
}
