import { cleanSpelling, labelKey } from "../../values/labels.ts";
import { quotedList } from "../../wording.ts";

/** Joins a row of group names to the names below it, where those alone are missing or repeated. */
export function mergeNames(groups: string[], names: string[]): string[] {
  let group = "";
  return names.map((name, index) => {
    group = groups[index] || group;
    if (!name) return groups[index] ?? "";
    const isRepeated = names.indexOf(name) !== names.lastIndexOf(name);
    return isRepeated && group ? `${group} ${name}` : name;
  });
}

/** Gives every column a name of its own, spelled as in `expected` where only case or spacing differs. */
export function uniqueNames(written: string[], expected: string[] = []): string[] {
  const cleaned = written.map((name) => cleanSpelling(name).replace(/\s*\n\s*/g, " "));
  const taken = new Set(cleaned);
  const absent = new Map(expected.filter((name) => !taken.has(name)).map((name) => [labelKey(name), name]));
  const wanted = new Set(expected);
  const used = new Set<string>();
  const nextCopy = new Map<string, number>();
  return cleaned.map((given, index) => {
    const base = (!wanted.has(given) && absent.get(labelKey(given))) || given || `column ${index + 1}`;
    let name = base;
    // A made-up name gives way to one that the file has further on.
    while (used.has(name) || (name !== given && taken.has(name))) {
      const copy = nextCopy.get(base) ?? 2;
      nextCopy.set(base, copy + 1);
      name = `${base} (${copy})`;
    }
    used.add(name);
    return name;
  });
}

export function renamingWarnings(columns: { written: string; name: string }[]): string[] {
  const renamed = columns.filter(({ written, name }) => labelKey(cleanSpelling(written)) !== labelKey(name));
  if (renamed.length === 0) return [];
  return [
    `Columns with an empty or repeated name were called ${quotedList(renamed.map(({ name }) => name))}.`,
  ];
}
