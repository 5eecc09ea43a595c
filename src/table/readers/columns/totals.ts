import { rollup } from "d3-array";
import { sum } from "../../../core/sum.ts";
import type { Suspect } from "../layout/body.ts";
import type { Statistic } from "../layout/non-data-rows.ts";
import type { Collector } from "./collector.ts";

/** A label is a summary's only if this share of its rows add up: among many small numbers, some will by chance. */
const LEAST_SHARE = 0.8;
/** A total may span this many of the subtotals above it. */
const MOST_BLOCKS = 50;

/** The lines of those suspects whose numbers really are the sums or the statistics of other rows. */
export function findSummaries(all: Suspect[], collectors: Collector[]): Set<number> {
  // A statistic's label stands once, unlike the "n" of a column of "y" and "n".
  const suspects = all.filter(
    ({ label = "", statistic, cells }) =>
      !statistic || collectors[cells.indexOf(label)]?.rowsWith(label) === 1,
  );
  if (suspects.length === 0) return new Set();
  const isSuspect = new Set(suspects.flatMap(({ row, label }) => (label === undefined ? [] : row)));
  const columns = collectors.flatMap((collector) => {
    const values = collector.looseNumbers();
    return values ? new Totals(values, isSuspect) : [];
  });

  const proved = new Set<Suspect>();
  const isProved = ({ label, statistic, cells }: Suspect, figures: string[]): boolean => {
    const allFit = figures.length > 0 && !figures.includes("no");
    // Without a label, it takes more than one or two numbers, or else blanks where the other rows have cells.
    if (label === undefined) return allFit && (figures.length > 2 || cells.includes(""));
    if (statistic) return allFit && (label.length > 3 || proved.size > 0 || figures.length > 1);
    // A total's rates and averages do not add up, so half of its figures will do.
    const right = figures.filter((figure) => figure === "yes").length;
    return (allFit && /total:?$/i.test(label)) || right >= Math.max(1, figures.length / 2);
  };
  for (const suspect of suspects) {
    const figures = columns.flatMap((column) => column.judge(suspect) ?? []);
    if (!isProved(suspect, figures)) continue;
    proved.add(suspect);
    for (const column of columns) column.close(suspect.row);
  }
  const shareProved = (some: Suspect[]) => some.filter((suspect) => proved.has(suspect)).length / some.length;
  const shares = rollup(suspects, shareProved, ({ label }) => label);
  const isUsual = ({ label }: Suspect) => label === undefined || (shares.get(label) ?? 0) >= LEAST_SHARE;
  return new Set([...proved].filter(isUsual).map(({ line }) => line));
}

/** One column's running sums, down to the row in question. */
class Totals {
  readonly #values: Float64Array;
  readonly #isSuspect: ReadonlySet<number>;
  /** Of the rows that are not suspect, for a total that stands above them. */
  readonly #all: number;
  #row = 0;
  #running = { sum: 0, terms: 0 };
  /** The running sums at the top, and at each summary since. */
  readonly #marks = [this.#running];
  #statistics: Record<Statistic, number[]> | undefined;

  constructor(values: Float64Array, isSuspect: ReadonlySet<number>) {
    this.#values = values;
    this.#isSuspect = isSuspect;
    this.#all = values.reduce(
      (total, value, row) => (value && !isSuspect.has(row) ? total + value : total),
      0,
    );
  }

  /**
   * Whether the suspect's figure here is right, which is weak evidence if it only repeats the row above. Undefined
   * where it has none that could tell. Suspects must come in order.
   */
  judge({ row, label, statistic }: Suspect): "yes" | "weakly" | "no" | undefined {
    for (; this.#row < row; this.#row++) {
      const value = this.#values[this.#row];
      if (!Number.isNaN(value))
        this.#running = { sum: this.#running.sum + value, terms: this.#running.terms + 1 };
    }
    const value = this.#values[row];
    if (Number.isNaN(value) || (value === 0 && !statistic)) return undefined;
    if (statistic) {
      const rounding = 0.51 * 10 ** -(String(value).split(".")[1]?.length ?? 0) + 1e-9 * Math.abs(value);
      return this.#statisticsOfData()[statistic].some((right) => Math.abs(value - right) <= rounding)
        ? "yes"
        : "no";
    }
    const isLabelled = label !== undefined;
    const equals = (right: number): boolean =>
      Math.abs(value - right) <= (isLabelled ? 1e-3 : 1e-9) * Math.abs(value);
    const { sum: total, terms } = this.#running;
    const marks = [this.#marks[0], ...(isLabelled ? this.#marks.slice(-MOST_BLOCKS) : [])];
    const summed = Math.max(
      0,
      ...marks.flatMap((mark) => (equals(total - mark.sum) ? terms - mark.terms : [])),
    );
    if (!isLabelled) return summed > 2 ? "yes" : "no";
    return summed > 1 || equals(this.#all) ? "yes" : summed === 1 ? "weakly" : "no";
  }

  /** Leaves a summary out of the sums, and starts a new block below it. */
  close(row: number): void {
    this.#row = row + 1;
    this.#marks.push(this.#running);
  }

  #statisticsOfData(): Record<Statistic, number[]> {
    if (this.#statistics) return this.#statistics;
    const sorted = this.#values
      .filter((value, row) => !Number.isNaN(value) && !this.#isSuspect.has(row))
      .sort();
    const { length } = sorted;
    const mean = this.#all / length;
    const squares = sum(Array.from(sorted, (value) => (value - mean) ** 2));
    const median = (sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2;
    const deviations = [length, length - 1].map((divisor) => Math.sqrt(squares / divisor));
    this.#statistics = {
      mean: [mean],
      median: [median],
      least: [sorted[0]],
      most: [sorted[length - 1]],
      count: length > 3 ? [length] : [],
      deviation: deviations,
    };
    return this.#statistics;
  }
}
