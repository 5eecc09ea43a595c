import { sum } from "../../../core/sum.ts";
import type { LabelColumn } from "../../table.ts";
import { areBooleans, casedKey, labelKey, levelFinder, sortLabels, truthOf } from "../../values/labels.ts";
import { missingTestAmong } from "../../values/missing.ts";
import { guessOrder } from "../../values/order.ts";
import { listed, quoted, quotedList } from "../../wording.ts";
import { type Collector, trimmed } from "./collector.ts";
import { type Guidance, missingNotes, missingSpellings, type Reading } from "./reading.ts";
import { cellsOf } from "./spelling-scan.ts";

export function readLabels(cells: Collector, { given, trained }: Guidance): Reading<LabelColumn> {
  const { name, spellings, rows } = cells;
  const findLevel = trained?.levels && levelFinder(trained.levels);
  const isMissing =
    given.missingWords === false ? () => false : missingTestAmong(trained?.levels ?? spellings);
  // For each spelling, the label that it stands for, or "" for a missing value.
  const labels = spellings.map((text) => findLevel?.(text) ?? (isMissing(text) ? "" : text));
  const missing = missingSpellings(
    cells,
    [...labels.keys()].filter((code) => code > 0 && !labels[code]),
  );
  const present = labels.map((_, code) => code).filter((code) => labels[code]);
  const notes = missingNotes(missing.gapSpellings ?? []);
  if (!trained && given.missingWords !== false && labels.includes("NA"))
    notes.push('kept "NA" as a label, since the others are short codes too.');

  const known = given.type ?? trained?.type;
  const type = known === "category" || known === "text" ? known : guessType(cells, present);
  if (type === "category" && !given.type)
    notes.push(
      ...mergeSpellings(
        cells,
        labels,
        present.filter((code) => !findLevel?.(labels[code])),
      ),
    );

  // Free text has no order worth the time that sorting it would take.
  const different =
    type === "text" && !findLevel ? labels.filter(Boolean) : [...new Set(labels)].filter(Boolean);
  const sorted = type === "category" ? sortLabels(different) : different;
  const order = type === "category" ? orderOf(name, sorted, given, notes) : undefined;
  const levels = order ?? sorted;
  const levelOfCode = levelNumbers(labels, levels);
  const codes = trimmed(cells.codes, rows);
  for (let row = 0; row < rows; row++) codes[row] = levelOfCode[codes[row]];
  return { column: { name, type, levels, codes, ...(order && { ordered: true }), ...missing }, notes };
}

/** Labels that a given order leaves out come after the others. Setting the type to category turns any order off. */
function orderOf(
  name: string,
  levels: string[],
  { type, order }: Guidance["given"],
  notes: string[],
): string[] | undefined {
  const guessed = order || !type ? guessOrder(levels, name) : undefined;
  if (!order?.length) {
    const taken = guessed ?? (order && levels);
    if (taken && !order)
      notes.push(
        `read as ordered, from ${quoted(taken[0])} to ${quoted(taken[taken.length - 1])}. Set the type to category if they have no order.`,
      );
    return taken;
  }
  const findLevel = levelFinder(levels);
  const placed = new Set(order.flatMap((label) => findLevel(label) ?? []));
  const [unknown, rest] = [
    order.filter((label) => !findLevel(label)),
    levels.filter((level) => !placed.has(level)),
  ];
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
  const filled = cellsOf(cells, present);
  const share = present.length / filled;
  const length = present.reduce((sum, code) => sum + cells.spellings[code].length, 0) / present.length;
  const isText =
    (filled >= 12 && share > 0.9) ||
    (present.length > 50 && share > 0.5) ||
    (present.length > 5 && share > 0.5 && length > 40);
  return isText ? "text" : "category";
}

/** Gives the labels that mean the same their commonest spelling, in place, and says which. */
function mergeSpellings({ spellings, counts }: Collector, labels: string[], codes: number[]): string[] {
  const isBoolean = areBooleans(codes.map((code) => labelKey(spellings[code])));
  const groups = groupsOf(codes, (code) =>
    isBoolean ? truthOf(labelKey(spellings[code])) : labelKey(spellings[code]),
  );
  const byCount = (group: number[]): number[] => group.sort((a, b) => counts[b] - counts[a]);
  const alike = groups.filter((group) => group.length > 1).map(byCount);
  const casesOf = (group: number[]): number[][] => groupsOf(group, (code) => casedKey(spellings[code]));
  const totalled = (cases: number[][]): Variant[] =>
    cases.map((same) => ({
      text: casedKey(spellings[same[0]]),
      rows: sum(same.map((code) => counts[code])),
    }));
  const telling = isBoolean ? undefined : alike.map((group) => totalled(casesOf(group))).find(isOnPurpose);
  const merged = telling ? alike.flatMap(casesOf).filter((group) => group.length > 1) : alike;
  const notes = telling
    ? [
        `kept ${quotedList(telling.map(({ text }) => text))} apart, since these labels seem to differ by case on purpose.`,
      ]
    : [];
  if (merged.length === 0) return notes;
  const clashing = merged.map((group) => group.map((code) => spellings[code]));
  for (const group of merged) for (const code of group) labels[code] = spellings[group[0]];
  const examples = clashing
    .slice(0, 3)
    .map(([kept, ...others]) => `${quotedList(others, 3)} into ${quoted(kept)}`);
  return [
    ...notes,
    `merged spellings of the same label: ${listed(examples, merged.length)}. Set the type to category to keep them apart.`,
  ];
}

function groupsOf<Key>(codes: number[], keyOf: (code: number) => Key): number[][] {
  const groups = new Map<Key, number[]>();
  for (const code of codes) {
    const key = keyOf(code);
    if (groups.get(key)?.push(code) === undefined) groups.set(key, [code]);
  }
  return [...groups.values()];
}

interface Variant {
  text: string;
  rows: number;
}

/** A variant with fewer rows than this share of the commonest one's is a slip of the hand. */
const SLIP_SHARE = 0.1;
const LONGEST_CODE = 3;

/**
 * People type a word in lower case, in capitals or with capital initials. A code means its case (SS, Ss, ss), and so
 * do letters cased in any other way (AaBb, nPk), unless only a few rows have them so.
 */
function isOnPurpose(variants: Variant[]): boolean {
  const most = Math.max(...variants.map(({ rows }) => rows));
  const common = variants.filter(({ rows }) => rows > SLIP_SHARE * most).map(({ text }) => text);
  const isTyped = (text: string): boolean =>
    text.split(/\P{L}+/u).every((word) => /^(\p{Lu}+|\p{Lu}?\p{Ll}*)$/u.test(word));
  const odd = common.filter((text) => !isTyped(text)).length;
  const isWord = /^(yes|no|low|mid|red|man|boy|old|new|bad|off|[mf])$/i.test(common[0]);
  const isCode = common[0].replace(/\P{L}/gu, "").length <= LONGEST_CODE && !isWord;
  return common.length > 1 && (isCode || odd > 1 || (odd > 0 && common.length > 2));
}
