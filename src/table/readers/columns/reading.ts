import type { Column, ColumnSchema, DateOrder, DecimalMark, Doubts, NumberColumn } from "../../table.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import { quotedList } from "../../wording.ts";
import { type Collector, type ColumnPlan, trimmed } from "./collector.ts";

/** What the rest of the file says about how numbers and dates are written. */
export interface Conventions {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  delimiter?: string;
  /** Those that some column proves against what the tree learned for it. The file then comes from another locale. */
  unlearned?: Pick<Conventions, "decimal" | "dateOrder">;
}

/** A column, and what the user should be told about it. */
export interface Reading {
  plan: ColumnPlan;
  column: Column;
  notes: string[];
}

/** Gives each row its spelling's value. */
export function valueColumn(
  cells: Collector,
  schema: Omit<NumberColumn, "name" | "values">,
  valueOfCode: Float64Array,
  notes: string[],
): Reading & { column: NumberColumn } {
  const { plan, rows, codes, spellings } = cells;
  const values = cells.numbers ? trimmed(cells.numbers, rows) : new Float64Array(rows);
  for (let row = 0; row < rows; row++) if (codes[row] !== 0) values[row] = valueOfCode[codes[row]];

  const unreadable = cells.unreadable(valueOfCode);
  const missing = cells.codesWhere((code) => Number.isNaN(valueOfCode[code]));
  notes.push(...missingNotes(missing.map((code) => spellings[code]).filter(isMissingAmongNumbers)));
  if (unreadable.length > 0) {
    notes.push(
      `${cells.suchAs(unreadable)} could not be read as a ${schema.type}, and became missing. Correct the file, or set the column's type to category.`,
    );
  }
  const column: NumberColumn = { name: plan.name, ...schema, values, ...missingSpellings(cells, missing) };
  if (unreadable.length > 0) {
    const strays = cells.countOf(unreadable);
    column.unreadable = Number((strays / (rows - cells.countOf(missing) + strays)).toPrecision(2));
  }
  return { plan, column, notes };
}

const MOST_SPELLINGS_KEPT = 20;

/** A tree keeps only the commonest of the usual words for "missing". Any other text is the user's own, and counts as a blank. */
export function missingSpellings(
  { spellings, counts }: Collector,
  codes: number[],
): Pick<Doubts, "gapSpellings"> & Pick<ColumnSchema, "missingAs"> {
  const gapSpellings = codes.map((code) => spellings[code]);
  const usual = codes
    .toSorted((a, b) => counts[b] - counts[a])
    .map((code) => (isMissingAmongNumbers(spellings[code]) ? spellings[code] : ""));
  return {
    missingAs: [...new Set(usual)].slice(0, MOST_SPELLINGS_KEPT),
    ...(gapSpellings.some(Boolean) && { gapSpellings }),
  };
}

export function missingNotes(spellings: string[]): string[] {
  const written = spellings.filter(Boolean);
  return written.length > 0 ? [`read ${quotedList(written)} as missing.`] : [];
}
