import type { Cells } from "../table/table.ts";
import type { Predictions } from "../tree/predict.ts";

const CHUNK_LENGTH = 100_000;

/** What makes a spreadsheet run a cell, also in the full-width forms that East Asian editions accept. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** A signed number, amount or percentage computes nothing, and nor do signs alone. */
const HARMLESS = /^ *([-+]+|[-+](\p{Sc}?[\d.,]+(e[-+]?\d+)? ?[%\p{Sc}]?|Inf(inity)?)) *$/iu;

export function looksLikeFormula(text: string): boolean {
  return FORMULA.test(text) && !HARMLESS.test(text);
}

export interface CsvOptions {
  /** Leaves off the apostrophe in front of text that a spreadsheet would run as a formula. */
  raw?: boolean;
  /** Adds the number of each row's leaf. */
  details?: boolean;
  /** The rows to write, if not all. `beside` then has only these. */
  rows?: Int32Array;
}

/** A CSV file in chunks: `prediction`, then `p(CLASS)` for each class, any `leaf` and `segment`, and the columns of `beside`. */
export async function* predictionsCsv(
  { values, classes, answer, probabilities, leaf, segment }: Predictions,
  beside?: Cells,
  { raw, details, rows }: CsvOptions = {},
): AsyncGenerator<string> {
  const field = raw ? quoted : csvField;
  const leafOf = details ? leaf : undefined;
  const own = [
    "prediction",
    ...classes.map(probabilityName),
    ...(leafOf ? ["leaf"] : []),
    ...(segment ? ["segment"] : []),
  ];
  yield `${namesApart([...own, ...(beside?.names ?? [])])
    .map(field)
    .join(",")}\n`;

  const labels = classes.map(field);
  let written = 0;
  let chunk = "";
  for await (const batch of beside?.batches ?? [new Array<string[]>((rows ?? values).length).fill([])]) {
    for (const cells of batch) {
      const row = rows ? rows[written++] : written++;
      const outputs = classes.length > 0 ? [labels[values[row]], ...probabilities(row)] : [answer(row)];
      if (leafOf) outputs.push(leafOf(row));
      if (segment) outputs.push(field(segment(row)));
      chunk += `${[...outputs, ...cells.map(field)].join(",")}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = "";
    }
  }
  yield chunk;
}

export function probabilityName(label: string): string {
  return `p(${label})`;
}

/** The first to use a name keeps it, and later ones are numbered. */
export function namesApart(wanted: string[], suffix = (copy: number) => ` (${copy})`): string[] {
  const names = new Set<string>();
  for (const base of wanted) {
    let name = base;
    for (let copy = 2; names.has(name); copy++) name = base + suffix(copy);
    names.add(name);
  }
  return [...names];
}

/** A cell that a spreadsheet will show, and not run. */
export function csvField(text: string): string {
  return quoted(looksLikeFormula(text) ? `'${text}` : text);
}

/** Semicolons and tabs are quoted too: a spreadsheet in another locale would start a new cell at them. */
function quoted(text: string): string {
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
