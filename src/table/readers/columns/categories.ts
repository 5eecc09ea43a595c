import type { LabelColumn } from "../../table.ts";
import { areBooleans, labelKey, levelFinder, sortLabels, truthOf } from "../../values/labels.ts";
import { missingTestAmong } from "../../values/missing.ts";
import { listed, quoted, quotedList } from "../../wording.ts";
import { type Collector, trimmed } from "./collector.ts";
import { type Guidance, missingNotes, missingSpellings, type Reading } from "./reading.ts";
import { cellsOf } from "./spelling-scan.ts";

export function readLabels(cells: Collector, { given, trained }: Guidance): Reading<LabelColumn> {
  const { name, spellings, rows } = cells;
  const findLevel = trained?.levels && levelFinder(trained.levels);
  const isMissing = missingTestAmong(trained?.levels ?? spellings);
  // For each spelling, the label that it stands for, or "" for a missing value.
  const labels = spellings.map((text) => findLevel?.(text) ?? (isMissing(text) ? "" : text));
  const missing = missingSpellings(
    cells,
    [...labels.keys()].filter((code) => code > 0 && !labels[code]),
  );
  const present = labels.map((_, code) => code).filter((code) => labels[code]);
  const notes = missingNotes(missing.gapSpellings ?? []);
  if (!trained && labels.includes("NA"))
    notes.push('kept "NA" as a label, since the others are short codes too.');

  const known = given.type ?? trained?.type;
  const type = known === "category" || known === "text" ? known : guessType(cells, present);
  if (type === "category")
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
  const levels = type === "category" ? sortLabels(different) : different;
  const levelOfCode = levelNumbers(labels, levels);
  const codes = trimmed(cells.codes, rows);
  for (let row = 0; row < rows; row++) codes[row] = levelOfCode[codes[row]];
  return { column: { name, type, levels, codes, ...missing }, notes };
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
  const keys = codes.map((code) => labelKey(spellings[code]));
  const isBoolean = areBooleans(keys);
  const groups = new Map<string | boolean | undefined, number[]>();
  for (const [index, code] of codes.entries()) {
    const key = isBoolean ? truthOf(keys[index]) : keys[index];
    const group = groups.get(key);
    if (group) group.push(code);
    else groups.set(key, [code]);
  }
  const merged = [...groups.values()].filter((group) => group.length > 1);
  if (merged.length === 0) return [];
  const clashing = merged.map((group) =>
    group.sort((a, b) => counts[b] - counts[a]).map((code) => spellings[code]),
  );
  if (!isBoolean && keys.every((key) => key.length <= 3) && doesCaseMatter(clashing)) {
    return [
      `kept ${quotedList(clashing[0])} apart, since these short codes seem to differ by case on purpose.`,
    ];
  }
  for (const group of merged) for (const code of group) labels[code] = spellings[group[0]];
  const examples = clashing
    .slice(0, 3)
    .map(([kept, ...others]) => `${quotedList(others, 3)} into ${quoted(kept)}`);
  return [`merged spellings of the same label: ${listed(examples, merged.length)}.`];
}

/** Genotypes (AA, Aa, aa), phonetic codes (hid, hId) and whole alphabets. */
function doesCaseMatter(clashing: string[][]): boolean {
  const spellings = clashing.flat();
  const isAlphabet = clashing.filter(([label]) => label.length === 1).length >= 8;
  return (
    isAlphabet ||
    spellings.some((label) => /^\p{Ll}\p{Lu}\p{Ll}?$/u.test(label) || /^(Aa|Bb|Rr|Tt|Dd)$/.test(label))
  );
}
