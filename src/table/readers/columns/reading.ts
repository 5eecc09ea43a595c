import type { ColumnSchema, DateOrder, DecimalMark, Doubts, NumberColumn } from "../../table.ts";
import { quotedList } from "../../wording.ts";
import { type Collector, trimmed } from "./collector.ts";
import { cellsSuchAs, unreadableCodes } from "./spelling-scan.ts";

/** How numbers and dates are written. */
export interface Conventions {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
}

/** What is known about a column before its cells are judged, from the most binding to the least. */
export interface Guidance {
  /** Set by the user. */
  given: Conventions &
    Partial<Pick<ColumnSchema, "type" | "firstYear">> & { order?: string[]; missingWords?: boolean };
  /** The same column in the tree that the file is read for. */
  trained?: ColumnSchema;
  /** Proved by the file's other columns. */
  elsewhere: Conventions;
  delimiter: string;
}

/** A column, and what the user should be told about it. */
export interface Reading<Column> {
  column: Column;
  notes: string[];
}

/** Gives each row its spelling's value. */
export function valueColumn(
  cells: Collector,
  schema: Omit<NumberColumn, "name" | "values">,
  valueOfCode: Float64Array,
  notes: string[],
): Reading<NumberColumn> {
  const { name, rows, codes, spellings } = cells;
  const values = cells.numbers ? trimmed(cells.numbers, rows) : new Float64Array(rows);
  for (let row = 0; row < rows; row++) if (codes[row] !== 0) values[row] = valueOfCode[codes[row]];

  const unreadable = unreadableCodes(cells, valueOfCode);
  const isUnreadable = new Set(unreadable);
  const missingCodes = [...valueOfCode.keys()].filter((code) => code > 0 && Number.isNaN(valueOfCode[code]));
  notes.push(
    ...missingNotes(missingCodes.filter((code) => !isUnreadable.has(code)).map((code) => spellings[code])),
  );
  if (unreadable.length > 0) {
    notes.push(
      `${cellsSuchAs(cells, unreadable)} could not be read as a ${schema.type}, and became missing. Correct the file, or set the column's type to category.`,
    );
  }
  return { column: { name, ...schema, values, ...missingSpellings(cells, missingCodes) }, notes };
}

/** A tree keeps only the commonest: a column forced to be numbers may hold any amount of other text. */
const MOST_SPELLINGS_KEPT = 20;

export function missingSpellings(
  { spellings, counts }: Collector,
  codes: number[],
): Pick<Doubts, "gapSpellings"> & Pick<ColumnSchema, "missingAs"> {
  const gapSpellings = codes.map((code) => spellings[code]).filter(Boolean);
  const commonest = codes.toSorted((a, b) => counts[b] - counts[a]).slice(0, MOST_SPELLINGS_KEPT);
  return {
    missingAs: commonest.map((code) => spellings[code]),
    ...(gapSpellings.length > 0 && { gapSpellings }),
  };
}

export function missingNotes(spellings: string[]): string[] {
  const written = spellings.filter(Boolean);
  return written.length > 0 ? [`read ${quotedList(written)} as missing.`] : [];
}
