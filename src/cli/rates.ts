import type { Rates } from "../evaluate/rates.ts";
import { printable } from "../export/quote.ts";
import { formatRateWithRange, RATE_NAMES } from "../study/rate-wording.ts";
import { quoted } from "../table/wording.ts";
import { aligned } from "./terminal.ts";

/** Each tree's rates on the test file, as a paragraph of its own. Empty without a test file, and for regression. */
export function ratesTable(trials: { learner: string; testFile?: string; rates?: Rates }[]): string {
  const { testFile = "", rates: first } = trials.at(0) ?? {};
  if (!first) return "";
  const heading = `On the test file ${quoted(testFile)}, for ${quoted(first.positive)}, with 95% intervals:`;
  const lines = trials.map(({ learner, rates }) => [
    learner,
    ...RATE_NAMES.map(([key]) => formatRateWithRange(rates?.[key] ?? null)),
  ]);
  return `\n${printable(heading)}\n${aligned([["learner", ...RATE_NAMES.map(([, name]) => name)], ...lines])}`;
}
