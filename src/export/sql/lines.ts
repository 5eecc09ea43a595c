/** A query's layout. A line is never split, since a label in it may hold a line break of its own. */
export type Lines = string[];

/** An output column, and unless it is passed on as it is, its expression. */
export type Selected = [name: string, expression?: Lines];

export function around(before: string, lines: Lines, after = ""): Lines {
  return lines.map(
    (line, place) => (place === 0 ? before : "") + line + (place === lines.length - 1 ? after : ""),
  );
}

export const indented = (lines: Lines): Lines => lines.map((line) => `  ${line}`);

export function caseOf(whens: Lines, otherwise?: string, subject?: string): Lines {
  if (whens.length === 0 && otherwise) return [otherwise];
  return [
    subject ? `CASE ${subject}` : "CASE",
    ...indented(otherwise ? [...whens, `ELSE ${otherwise}`] : whens),
    "END",
  ];
}

/** A `CASE` on one line. */
export function choice(cases: [test: string, value: string][], otherwise: string): string {
  if (cases.every(([, value]) => value === otherwise)) return otherwise;
  return `CASE ${cases.map(([test, value]) => `WHEN ${test} THEN ${value}`).join(" ")} ELSE ${otherwise} END`;
}

/** Drops each of some literals, in order. */
export function without(text: string, ...literals: string[]): string {
  return literals.reduce((inner, literal) => `REPLACE(${inner}, ${literal}, '')`, text);
}

/** What every dialect's `lower` does at least. */
export const asciiLower = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export function select(columns: Selected[], from: Lines): Lines {
  const list = columns.flatMap(([name, expression], place) => {
    const comma = place < columns.length - 1 ? "," : "";
    return expression ? around("", expression, ` AS ${name}${comma}`) : [name + comma];
  });
  return ["SELECT", ...indented(list), ...from];
}
