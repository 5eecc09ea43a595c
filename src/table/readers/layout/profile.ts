import { isDate } from "../../values/date.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import { isNumber } from "../../values/number.ts";

type Kind = "number" | "date" | "label";

/** What a row's cells say about whether it is data. */
export interface RowEvidence {
  /** Numbers and dates in columns of them. */
  values: number;
  /** Words in columns of numbers or dates. */
  misfits: number;
  /** Labels that other rows have too. */
  knownLabels: number;
  /** Labels that no other row has, in columns where labels repeat. */
  newLabels: number;
}

interface ColumnProfile {
  kind: Kind;
  /** For each label, how many different rows have it. */
  labels: Map<string, number>;
  repeats: boolean;
}

/** Wide tables are judged on their first and last columns. */
const EDGE_COLUMNS = 60;
const KIND_SAMPLE = 40;
const FEWEST_TO_TELL = 6;
const MISFIT = 3;

export const trimCells = (row: string[]): string[] => row.map((cell) => cell.trim());

export function filledCells(row: string[]): number {
  let filled = 0;
  for (const cell of row) if (cell.trim()) filled++;
  return filled;
}

/** What the rows near the top of a file are like, so that titles, names and notes stand out from them. */
export class Profile {
  /** Filled cells in a usual row. */
  readonly filled: number;
  readonly #columns = new Map<number, ColumnProfile>();
  /** How often each different row occurs. */
  readonly #copies = new Map<string, number>();
  readonly #rows: number;

  /** Takes trimmed rows, none of them blank. */
  constructor(rows: string[][], width: number) {
    const wide = rows.filter((row) => row.length >= width && filledCells(row) >= Math.min(2, width));
    const body = wide.length > 0 ? wide : rows;
    const lower = body.slice(body.length >> 1);
    this.filled = lower.map(filledCells).sort((a, b) => a - b)[lower.length >> 1] ?? 0;
    const different = new Map(body.map((row) => [row.join("\n"), row]));
    this.#rows = body.length;
    for (const key of body.map((row) => row.join("\n")))
      this.#copies.set(key, (this.#copies.get(key) ?? 0) + 1);

    for (let index = 0; index < width; index++) {
      if (index >= EDGE_COLUMNS && index < width - EDGE_COLUMNS) continue;
      const cells = lower.map((row) => row[index] ?? "").filter((cell) => !isMissingAmongNumbers(cell));
      const kinds = cells.slice(0, KIND_SAMPLE).map(kindOf);
      const isMostly = (kind: Kind) => kinds.filter((other) => other === kind).length > 0.6 * kinds.length;
      const labels = new Map<string, number>();
      for (const row of different.values()) labels.set(row[index], (labels.get(row[index]) ?? 0) + 1);
      const kind = (["number", "date"] as const).find(isMostly) ?? "label";
      this.#columns.set(index, { kind, labels, repeats: labels.size <= body.length / 2 });
    }
  }

  holdsLabels(column: number): boolean {
    return this.#columns.get(column)?.kind === "label";
  }

  /** How odd a cell would be in a column: 0 for a usual one, 1 for a new value where they repeat, and `MISFIT` for another kind. */
  oddness(column: number, cell: string): number {
    const profile = this.#columns.get(column);
    if (!profile || profile.labels.has(cell) || isMissingAmongNumbers(cell)) return 0;
    return kindOf(cell) === profile.kind ? Number(profile.repeats) : MISFIT;
  }

  weigh(row: string[]): RowEvidence {
    const evidence = { values: 0, misfits: 0, knownLabels: 0, newLabels: 0 };
    // A row vouches for its own labels only if it recurs more often than a header on each page would.
    const copies = this.#copies.get(row.join("\n")) ?? 0;
    const itself = Number(copies === 1 || (copies > 0 && copies < this.#rows / 16));
    for (const [index, { kind, labels, repeats }] of this.#columns) {
      const cell = row[index];
      if (!cell) continue;
      if (kind === "label") {
        if ((labels.get(cell) ?? 0) > itself) evidence.knownLabels++;
        else if (repeats) evidence.newLabels++;
      } else if (kindOf(cell) === kind) evidence.values++;
      else if (!isMissingAmongNumbers(cell)) evidence.misfits++;
    }
    // A header is still a header however often it is repeated, if it has words over numbers.
    if (evidence.misfits > evidence.values && copies > 1 && itself === 0) evidence.knownLabels = 0;
    return evidence;
  }

  /** True where something in the row is unlike the data, or where the file is too short to tell. */
  singlesOut(row: string[]): boolean {
    const { values, misfits, newLabels } = this.weigh(row);
    return misfits > 0 || (newLabels > 0 && values === 0) || this.#rows < FEWEST_TO_TELL;
  }

  /** In a table without numbers, names are known by being new in every column, where the data repeats itself. */
  isAllNew(row: string[]): boolean {
    const { values, knownLabels, newLabels } = this.weigh(row);
    const isTelling =
      this.#rows >= 3 * FEWEST_TO_TELL &&
      newLabels >= Math.max(2, 0.6 * Math.min(filledCells(row), this.#columns.size));
    return isTelling && values + knownLabels === 0;
  }

  /** True where nothing in the row is like the data. */
  isForeign(row: string[]): boolean {
    const { values, knownLabels } = this.weigh(row);
    return values + knownLabels === 0;
  }
}

function kindOf(cell: string): Kind {
  if (isNumber(cell)) return "number";
  return isDate(cell) ? "date" : "label";
}
