const PRINTABLE_ASCII = /^[ -~]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with Escape.
const UNSEEN = /\x1b\[[\d;]*m|[\u200b\u2060\xad]/g;

/** Exports put an apostrophe before -5 or 007, so that a spreadsheet neither runs nor rounds it. */
const TEXT_MARK = /^'(?=[-+]?\d[\d.,]*$)/;

/** A trimmed cell without what only got there on the way: colour codes, invisible marks, Excel's `="007"`. */
export function cleanSpelling(text: string): string {
  const bare =
    text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1).trim() : text.replace(TEXT_MARK, "");
  return PRINTABLE_ASCII.test(bare) ? bare : bare.replace(UNSEEN, "").normalize("NFC").trim();
}

/** The same for labels that differ only in case, spacing, letter width or a full stop after a word. */
export function labelKey(label: string): string {
  return casedKey(label).toLowerCase();
}

/** As `labelKey`, but case counts. */
export function casedKey(label: string): string {
  const plain = PRINTABLE_ASCII.test(label) ? label : label.normalize("NFKC").replaceAll("’", "'");
  return plain.replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");
}

const YES_AND_NO = [
  "true false",
  "yes no",
  "t f",
  "y n",
  "1 0",
  "wahr falsch",
  "vrai faux",
  "verdadero falso",
].map((pair) => pair.split(" "));

export const BOOLEAN_WORDS = [...YES_AND_NO.flat(), "1.0", "0.0"];

/** True or false for the key of a boolean, else undefined. */
export function truthOf(key: string): boolean | undefined {
  const pair = YES_AND_NO.find((words) => words.includes(key));
  return pair && pair[0] === key;
}

/** True if the keys are all booleans. A lone letter needs its partner or its word: T, F and N may be three things. */
export function areBooleans(keys: string[]): boolean {
  const isBacked = (key: string) =>
    key.length > 1 ||
    keys.some((other) => other !== key && other[0] === key) ||
    YES_AND_NO.some((pair) => pair.includes(key) && pair.every((word) => keys.includes(word)));
  return keys.every((key) => truthOf(key) !== undefined && isBacked(key));
}

let collator: Intl.Collator | undefined;

/** Display order: numbers by value, and words alphabetically with "week 2" before "week 10". */
export function sortLabels(labels: string[]): string[] {
  const byCodeUnit = (a: string, b: string) => (a < b ? -1 : 1);
  if (labels.every((label) => Number.isFinite(Number(label)))) {
    return labels.sort((a, b) => Number(a) - Number(b) || byCodeUnit(a, b));
  }
  collator ??= new Intl.Collator("en", { numeric: true, caseFirst: "upper" });
  const { compare } = collator;
  return labels.sort((a, b) => compare(a, b) || byCodeUnit(a, b));
}

/** Finds the level that a label from another file stands for, however that file spells it. */
export function levelFinder(levels: string[]): (label: string) => string | undefined {
  const exact = new Set(levels);
  const keys = levels.map(labelKey);
  const isBoolean = areBooleans(keys);
  const sameness = (key: string) => {
    const whole = /^-?(0|[1-9]\d{0,14})\.0+$/.test(key) ? key.slice(0, key.indexOf(".")) : key;
    return isBoolean ? (truthOf(whole) ?? whole) : whole;
  };
  // Where two levels are the same but for spelling, only the exact spelling can tell them apart.
  const byKey = new Map<string | boolean, string | undefined>();
  for (const [index, key] of keys.entries())
    byKey.set(sameness(key), byKey.has(sameness(key)) ? undefined : levels[index]);
  return (label) => (exact.has(label) ? label : byKey.get(sameness(labelKey(label))));
}
