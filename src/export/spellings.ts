// `predict` reads a cell loosely: " yes" is "Yes", a real boolean is "TRUE", and "NA" is missing. An export cannot carry
// the reader, so it compares keys, and lists for each level every key that the reader would take for it.
import { group } from "d3-array";
import type { ColumnSchema } from "../table/table.ts";
import { BOOLEAN_WORDS, cleanSpelling, levelFinder } from "../table/values/labels.ts";
import { missingTestAmong } from "../table/values/missing.ts";

/** What R, pandas and databases write among numbers and dates. */
export const USUAL_MISSING = ["", "NA", "NaN"];
/** Among labels, unknown text is an unseen category and stops nothing, so more spellings are listed. */
const USUAL_MISSING_LABELS = [...USUAL_MISSING, "N/A", "#N/A", "NULL", "?", "-"];

/** How one export turns a cell into its key. */
export interface Folding {
  key(text: string): string;
  /** A literal. */
  text(value: string): string;
  /** The key of this text, in the export's language. */
  keyCode(text: string): string;
  /** Other spellings of a label, which may get another key although the reader brings them together. */
  variants?(label: string): string[];
  /** How a label prints once the language's usual loader has taken it for a missing value. */
  asMissing?(label: string): string[];
}

/** All in the export's language. */
export interface LabelKeys {
  of(level: string): string[];
  missing: string[];
  /** Keys that several levels share, such as genotypes. Their cells are compared as they are written. */
  shared: string[];
  /** What a loader makes of a level, such as 7 of "007", and that level, or "" where it cannot be told. Not yet literals. */
  retyped: [printed: string, level: string][];
}

export function labelKeysOf(schema: ColumnSchema, folding: Folding): LabelKeys {
  const { levels = [], missingAs = [], variants = [] } = schema;
  const findLevel = levelFinder(levels);
  const variantsOf = group(
    variants.map((text) => text.replace(/^ +| +$/g, "")),
    (text) => findLevel(cleanSpelling(text.trim())),
  );
  const usual = USUAL_MISSING_LABELS.filter(missingTestAmong(levels));
  const missing = [...usual, ...missingAs].filter((text) => !findLevel(text));

  const seen = new Set(missing.map(folding.key));
  const shared = new Set<string>();
  for (const key of levels.map(folding.key)) (seen.has(key) ? shared : seen).add(key);
  const isShared = (text: string): boolean => shared.has(folding.key(text));
  const keysOf = (texts: string[]): string[] => [
    ...new Set(texts.map((text) => (isShared(text) ? folding.text(text) : folding.keyCode(text)))),
  ];
  return {
    of(level) {
      const others = [...BOOLEAN_WORDS, ...rewritten(level), ...(folding.variants?.(level) ?? [])];
      return keysOf([
        level,
        ...others.filter((text) => findLevel(text) === level),
        ...(variantsOf.get(level) ?? []),
      ]);
    },
    missing: keysOf(missing),
    shared: [...new Set(levels.filter(isShared).map(folding.keyCode))],
    retyped: retypedLabels(schema, folding),
  };
}

function retypedLabels(
  { levels = [], missingAs, moreLevels }: ColumnSchema,
  { asMissing }: Folding,
): LabelKeys["retyped"] {
  const findLevel = levelFinder(levels);
  // A label that the tree does not list could print the same, unless these are codes of one width.
  const isComplete = !moreLevels || levels.every(({ length }) => length === levels[0].length);
  const losses = levels.flatMap((level) => [
    ...rewritten(level).flatMap((printed) =>
      findLevel(printed) ? [] : { printed, level, isSure: isComplete },
    ),
    ...(asMissing?.(level) ?? []).map((printed) => ({ printed, level, isSure: missingAs?.length === 0 })),
  ]);
  return Array.from(
    group(losses, ({ printed }) => printed),
    ([printed, [{ level, isSure }, ...rivals]]) => [printed, isSure && rivals.length === 0 ? level : ""],
  );
}

/** A label as it prints once a loader has taken it for a number or a time of day. */
function rewritten(label: string): string[] {
  if (/^\d\d?:\d\d$/.test(label)) return [`${label.padStart(5, "0")}:00`];
  if (!/^[-+]?[\d.]+$/.test(label) || Number.isNaN(Number(label))) return [];
  return Number.isInteger(Number(label)) ? [`${Number(label)}`, `${Number(label)}.0`] : [`${Number(label)}`];
}

/** The spellings of a missing number or date that training saw, beyond the usual ones. */
export function ownMissing({ missingAs = [] }: ColumnSchema): string[] {
  return missingAs.filter((text) => !USUAL_MISSING.includes(text));
}
