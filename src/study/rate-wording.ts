import type { Rate, Rates } from "../evaluate/rates.ts";
import { quoted } from "../table/wording.ts";
import { formatPercent, NO_FIGURE } from "./wording.ts";

export const RATE_NAMES = [
  ["sensitivity", "sensitivity"],
  ["specificity", "specificity"],
  ["ppv", "positive predictive value"],
  ["npv", "negative predictive value"],
] as const;

/** "78.1 – 88.6". */
export function formatRange({ low, high }: Rate): string {
  return `${(100 * low).toFixed(1)} – ${(100 * high).toFixed(1)}`;
}

/** "84.0% (78.1 – 88.6)". */
export function formatRateWithRange(rate: Rate | null): string {
  return rate ? `${formatPercent(rate.value)} (${formatRange(rate)})` : NO_FIGURE;
}

/** All four in one sentence, less any that no row bears on. */
export function describeRates(rates: Rates): string {
  const parts = RATE_NAMES.flatMap(([key, name]) =>
    rates[key] ? `${name} ${formatRateWithRange(rates[key])}` : [],
  );
  return `For ${quoted(rates.positive)}, with 95% intervals: ${parts.join(", ")}.`;
}
