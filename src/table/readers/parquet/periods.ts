import { DAY_MS } from "../../values/date.ts";
import { monthNamed } from "../../values/month-names.ts";

const WEEKDAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];
const MONTHS_IN: Record<string, number> = { Y: 12, A: 12, Q: 3, M: 1 };
/** Under pandas' names of today, and those before 2.2. */
const MILLISECONDS_IN: Record<string, number> = {
  ...{ D: DAY_MS, h: 3_600_000, min: 60_000, s: 1000, ms: 1, us: 1e-3, ns: 1e-6 },
  ...{ H: 3_600_000, T: 60_000, S: 1000, L: 1, U: 1e-3, N: 1e-6 },
};

/** pandas counts periods from 1970. This gives the start of each, or is undefined for an unknown frequency. */
export function periodStarts(frequency: string): ((count: number) => number) | undefined {
  // After the dash comes the month that ends the year, or the day that ends the week.
  const [unit, end] = frequency.split("-");
  if (unit in MONTHS_IN)
    return (count) => Date.UTC(1970, MONTHS_IN[unit] * count + monthNamed(end ?? "DEC") - 12);
  if (unit in MILLISECONDS_IN) return (count) => Math.round(count * MILLISECONDS_IN[unit]);
  // 1970 began on a Thursday, three days into its week.
  if (unit === "W") return (count) => DAY_MS * (7 * (count - 1) + WEEKDAYS.indexOf(end ?? "SUN") - 3);
  if (unit === "B") return (count) => DAY_MS * (count + 2 * Math.floor((count + 3) / 5));
  return undefined;
}
