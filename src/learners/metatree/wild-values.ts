import type { Target } from "../../table/dataset.ts";

/** At most this share of the values at each end can be wild. */
const WILD_SHARE = 0.03;
/** With fewer values, nothing says which of them are the usual ones. */
const FEWEST_VALUES = 20;
/** Wild values lie past an empty stretch this many times as long as the range of the others. */
const GAP = 3;

/**
 * Moves wild values, such as typing slips and 9999 for "unknown", to the nearest of the others. A long tail has
 * no such gap, and is left alone.
 */
export function tame(target: Target): { target: Target; warnings?: string[] } {
  if (target.task === "classification" || target.values.length < FEWEST_VALUES) return { target };
  const { values, schema } = target;
  const sorted = values.toSorted();
  const [least, greatest] = [lastTame(sorted.toReversed()), lastTame(sorted)];
  const tamed = values.map((value) => Math.min(Math.max(value, least), greatest));
  const wild = values.filter((value, row) => value !== tamed[row]);
  if (wild.length === 0) return { target };
  const [subject, pronoun] = wild.length === 1 ? ["One value", "it"] : [`${wild.length} values`, "each"];
  return {
    target: { ...target, values: tamed },
    warnings: [
      `${subject} of "${schema.name}", such as ${wild[0]}, lay far from all the others. MetaTree counted ${pronoun} as the nearest of those.`,
    ],
  };
}

/** The last value before a wide gap near the end of a sorted list. */
function lastTame(sorted: Float64Array): number {
  const tail = Math.ceil(WILD_SHARE * sorted.length);
  const last = sorted.length - 1;
  for (let i = last - tail; i < last; i++) {
    const range = Math.abs(sorted[i] - sorted[tail]);
    if (range > 0 && Math.abs(sorted[i + 1] - sorted[i]) > GAP * range) return sorted[i];
  }
  return sorted[last];
}
