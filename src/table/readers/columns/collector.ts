import { checkLabels } from "../../limits.ts";
import type { ColumnSchema, ColumnType, DecimalMark } from "../../table.ts";
import { cleanSpelling } from "../../values/labels.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import { DECIMAL_MARKS, isCode, parseNumber } from "../../values/number.ts";
import { parsePlainDate } from "../../values/plain-date.ts";
import { parsePlainNumber } from "../../values/plain-number.ts";
import { countOf, quoted } from "../../wording.ts";
import type { Records } from "../layout/tokeniser.ts";
import type { ReadOverrides } from "../options.ts";

const ROWS_BEFORE_PARSING = 64;
const SPELLINGS_REVIEWED = 500;
const PLAIN_SHARE = 0.9;
const WHOLE_NUMBERS = -1;

/** What is known about one of a file's columns before its cells are read. */
export interface ColumnPlan {
  name: string;
  /** Its name and its place in the file. */
  written: string;
  place: number;
  header?: ColumnSchema["header"];
  /** The pattern that the file itself gives the column's times. */
  clock?: string;
  /** Set by the user. */
  given: Omit<ReadOverrides, "types" | "orders"> & { type?: ColumnType; order?: string[] };
  /** The same column in the tree that the file is read for. */
  trained?: ColumnSchema;
  /** The user's, or else the tree's. */
  type?: ColumnType;
}

/**
 * One column's cells before its type is known. Each different spelling is kept once, so that the type can be judged
 * on the whole column. For plain numbers and ISO dates that would keep a string for nearly every cell, so once a
 * column proves to hold them they are parsed as they come, and only the odd cells are spelled out.
 */
export class Collector {
  readonly plan: ColumnPlan;
  rows = 0;
  /** Trimmed and cleaned. The first stands for the parsed cells. */
  readonly spellings = [""];
  readonly counts = [0];
  readonly firstLines = [0];
  /** For each row, its place in `spellings`. Pages of zeros that are never written take no memory. */
  readonly codes: Int32Array;
  /** The values of the rows whose code is 0. */
  numbers: Float64Array | undefined;
  /** True if `numbers` are dates. */
  parsesDates = false;
  /** The decimal mark that `numbers` were parsed with, unless they are all whole. */
  mark: DecimalMark | undefined;
  /** Set if the file itself says that the cells are text: whether it also says that they are labels, and their order. */
  storedAsText?: { isCategory?: boolean; order?: string[] };
  /** True if some cell was written as '-5 or ="5". */
  isGuarded = false;
  /** True if the dates that are parsed as they come end in Z. Those of the other kind are spelled out. */
  #parsesZoned = false;
  /** The currency or percent sign of the numbers that are parsed as they come. Those without it are spelled out. */
  #sign = "";
  readonly #codeOf = new Map<string, number>();
  #isSettled: boolean;
  #reviewed = 1;

  /** With `spellsAll`, no cell is parsed as it comes. */
  constructor(plan: ColumnPlan, capacity: number, spellsAll = false) {
    this.plan = plan;
    this.codes = new Int32Array(capacity);
    this.#isSettled = spellsAll || plan.type === "category" || plan.type === "text";
  }

  /** How many cells were parsed as they came, and have lost their spelling. */
  get parsed(): number {
    return this.counts[0];
  }

  add({ cells, lines }: Records, column: number): void {
    const { codes, numbers, rows, parsesDates } = this;
    if (numbers) {
      const mark = this.mark?.charCodeAt(0) ?? WHOLE_NUMBERS;
      const sign = this.#sign;
      let parsed = 0;
      for (let index = 0; index < cells.length; index++) {
        const cell = cells[index][column];
        const value = parsesDates
          ? parsePlainDate(cell, this.#parsesZoned)
          : parsePlainNumber(unsigned(cell, sign), mark);
        numbers[rows + index] = value;
        if (Number.isNaN(value)) codes[rows + index] = this.#spell(cell, lines[index]);
        else parsed++;
      }
      this.counts[0] += parsed;
    } else {
      for (let index = 0; index < cells.length; index++) {
        codes[rows + index] = this.#spell(cells[index][column], lines[index]);
      }
    }
    this.rows += cells.length;
    if (!this.#isSettled && this.rows >= ROWS_BEFORE_PARSING) this.#review();
  }

  rowsWith(label: string): number {
    return this.counts[this.#codeOf.get(label) ?? -1] ?? 0;
  }

  /** Each different cell as it was written, with its code. */
  get written(): Iterable<[cell: string, code: number]> {
    return this.#codeOf;
  }

  /** How many cells have one of these spellings. */
  countOf(codes: number[]): number {
    return codes.reduce((sum, code) => sum + this.counts[code], 0);
  }

  /** The codes of the spellings that pass a test. */
  codesWhere(test: (code: number, spelling: string) => unknown): number[] {
    const codes: number[] = [];
    for (let code = 1; code < this.spellings.length; code++)
      if (test(code, this.spellings[code])) codes.push(code);
    return codes;
  }

  /** The spellings that have no value and do not say "missing". */
  unreadable(values: Float64Array): number[] {
    return this.codesWhere((code, text) => Number.isNaN(values[code]) && !isMissingAmongNumbers(text));
  }

  /** `"abc" on line 7` */
  example(code: number): string {
    return `${quoted(this.spellings[code])} on line ${this.firstLines[code]}`;
  }

  /** `3 cells, such as "abc" on line 7,` */
  suchAs(codes: number[]): string {
    const [amount, first] = [this.countOf(codes), this.example(codes[0])];
    return amount === 1 ? first : `${countOf(amount, "cell")}, such as ${first},`;
  }

  /** Each row's number by the likelier decimal mark, or nothing if the column is not mostly numbers. */
  looseNumbers(): Float64Array | undefined {
    const sample = this.spellings
      .slice(1, 1 + SPELLINGS_REVIEWED)
      .filter((text) => !isMissingAmongNumbers(text));
    const [withPoint, withComma] = DECIMAL_MARKS.map(
      (mark) => sample.filter((text) => !Number.isNaN(parseNumber(text, mark))).length,
    );
    if (this.parsesDates || (this.parsed === 0 && Math.max(withPoint, withComma) < sample.length / 2))
      return undefined;
    const values = this.spellings.map((text) => parseNumber(text, withComma > withPoint ? "," : "."));
    return Float64Array.from(this.codes.subarray(0, this.rows), (code, row) =>
      code === 0 ? (this.numbers?.[row] ?? 0) : values[code],
    );
  }

  #spell(cell: string, line: number): number {
    const code = this.#codeOf.get(cell) ?? this.#spellAnew(cell, line);
    this.counts[code]++;
    return code;
  }

  #spellAnew(cell: string, line: number): number {
    // A long cell is a view into its chunk of the file, and would keep all of that alive.
    const own = cell.length > 12 ? ` ${cell}`.slice(1) : cell;
    const spelling = cleanSpelling(own.trim());
    let code = spelling === own ? undefined : this.#codeOf.get(spelling);
    checkLabels(this.#codeOf.size, this.plan.name);
    if (code === undefined) {
      code = this.spellings.push(spelling) - 1;
      this.counts.push(0);
      this.firstLines.push(line);
      this.#codeOf.set(spelling, code);
    }
    if (spelling !== own) this.#codeOf.set(own, code);
    if (spelling !== own && /^\s*['=]/.test(own) && !/^['=]/.test(spelling)) this.isGuarded = true;
    return code;
  }

  /** Looks at the spellings that are new since last time, to see whether and how to parse from here on. */
  #review(): void {
    const fresh = this.spellings
      .slice(this.#reviewed, this.#reviewed + SPELLINGS_REVIEWED)
      .filter((text) => !isMissingAmongNumbers(text));
    this.#reviewed = this.spellings.length;
    if (fresh.length === 0) return;
    const shareOf = (parse: (text: string) => number) =>
      fresh.filter((text) => !Number.isNaN(parse(text))).length / fresh.length;
    if (!this.numbers) this.#sign = signOf(fresh);
    const [whole, point, comma] = [WHOLE_NUMBERS, ".".charCodeAt(0), ",".charCodeAt(0)].map((mark) =>
      shareOf((text) => parsePlainNumber(unsigned(text, this.#sign), mark)),
    );
    const best = Math.max(point, comma);
    if (this.plan.type !== "date" && best >= PLAIN_SHARE && !fresh.some(isCode)) {
      this.numbers ??= new Float64Array(this.codes.length);
      // Until a fraction turns up, the decimal mark could be either.
      if (best > whole) this.mark = point >= comma ? "." : ",";
      this.#isSettled = best > whole;
    } else if (!this.numbers) {
      this.#parsesZoned = fresh[0].endsWith("Z");
      const share = shareOf((text) => parsePlainDate(text, this.#parsesZoned));
      this.parsesDates = this.plan.type !== "number" && share >= PLAIN_SHARE;
      if (this.parsesDates) this.numbers = new Float64Array(this.codes.length);
      this.#isSettled = true;
    }
  }
}

/** The sign that nearly all of these start or end with, or "". */
function signOf(texts: string[]): string {
  const [sign = ""] = /[\p{Sc}%]/u.exec(texts[0]) ?? [];
  return texts.filter((text) => unsigned(text, sign)).length >= PLAIN_SHARE * texts.length ? sign : "";
}

/** "5" for "$5" or "5%", and "" for a cell that lacks the sign. */
function unsigned(cell: string, sign: string): string {
  if (sign === "") return cell;
  if (cell.startsWith(sign)) return cell.slice(sign.length);
  return cell.endsWith(sign) ? cell.slice(0, -sign.length) : "";
}

/** The first `rows` of an array, without holding on to much more memory than they need. */
export function trimmed<Cells extends Int32Array | Float64Array>(cells: Cells, rows: number): Cells {
  return (rows < 0.99 * cells.length ? cells.slice(0, rows) : cells.subarray(0, rows)) as Cells;
}
