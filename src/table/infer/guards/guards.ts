// The guards against a flattering score. Each finds its evidence in a file beside this one; here they are applied.
import { seededRandom } from "../../../core/random.ts";
import { type Dataset, type Feature, subset } from "../../dataset.ts";
import { someRows } from "../../sample.ts";
import { countOf, formatCount, quoted } from "../../wording.ts";
import { findCopies, joinCopies } from "./copies.ts";
import { isRunningNumber, runsClassByClass } from "./counters.ts";
import { findRepeatedId } from "./groups.ts";
import { leakTest } from "./leaks.ts";

/** Something that was done by default, so that no score is flattered. Plain JSON. */
export interface Guard {
  kind: "group" | "copies" | "counter" | "leak";
  /** The column that is left out. Including it undoes the guard. */
  column?: string;
  /** What the column is, in a few words. */
  reason: string;
  /** What was found and what was done about it, in whole sentences. */
  text: string;
}

export interface Guarded {
  data: Dataset;
  guards: Guard[];
  /** The features that tell the target by themselves: those that were included, are doubtful, or are all there is. */
  leaks: string[];
}

interface GuardOptions {
  /** Columns that are no features, but may still say whose rows these are. */
  unused: Feature[];
  included: Set<string>;
  copies?: "together" | "apart";
}

/** For each thing that a column can be found to be: its guard, the reason, and the evidence, given the target's name. */
const FINDINGS = {
  group: ["group", "a repeated id", () => "is an id with several rows each"],
  counter: [
    "counter",
    "a running number",
    (target) => `numbers rows that were entered in order of ${target}`,
  ],
  renamed: ["leak", "a leak", (target) => `is ${target} under another name`],
  filled: ["leak", "a leak", (target) => `gives away ${target} by whether it is filled in`],
} satisfies Record<string, [Guard["kind"], string, (target: string) => string]>;

/** A sample of this many times the root of the rows holds both rows of about 50 pairs, if 2% of the rows are copies. */
const SAMPLE_FACTOR = 50;
const MOST_SAMPLED_CELLS = 2_000_000;

/** Leaves out the features that would flatter a score, and keeps rows that are not independent on one side. */
export function applyGuards(given: Dataset, { unused, included, copies }: GuardOptions): Guarded {
  const sample = sampleOf(given);
  const isCounter = given.features.map(isRunningNumber);
  // Copies that were numbered afterwards are still copies.
  const unnumbered = (data: Dataset) => ({
    ...data,
    features: data.features.filter((_, at) => !isCounter[at]),
  });
  const originals = findCopies(unnumbered(given), unnumbered(sample));
  // Among copies every column repeats as an id does, and none counts up, so the columns are judged without them.
  const all = { ...given, features: [...given.features, ...unused] };
  const distinct = originals
    ? subset(
        all,
        originals.filter((original, row) => original === row),
      )
    : all;

  const found = new Map<string, keyof typeof FINDINGS | "doubtful">();
  const leakIn = leakTest(sample);
  for (const [at, sampled] of sample.features.entries()) {
    const feature = distinct.features[at];
    const counts = isCounter[at] || (originals && isRunningNumber(feature));
    const finding = counts && runsClassByClass(feature, distinct.target) ? "counter" : leakIn(sampled);
    if (finding) found.set(nameOf(feature), finding);
  }
  const telling = new Set(found.keys());

  let { splitBy } = given;
  const open = distinct.features.filter(
    (each) => !telling.has(nameOf(each)) && nameOf(each) !== splitBy?.column,
  );
  const id = findRepeatedId(open, distinct.target, splitBy?.kind === "time");
  if (id && !included.has(nameOf(id))) {
    const feature = all.features[distinct.features.indexOf(id)];
    if (!splitBy || given.features.includes(feature)) found.set(nameOf(id), "group");
    splitBy ??= { kind: "group", column: nameOf(id), values: feature.values, isByClass: true };
  }

  const suspects = [...found].flatMap(([column, finding]) =>
    finding === "doubtful" || included.has(column) ? [] : { column, finding },
  );
  const rest = given.features.filter((each) => !suspects.some(({ column }) => column === nameOf(each)));
  const guards = suspects.map(({ column, finding }): Guard => {
    const [kind, reason, evidence] = FINDINGS[finding];
    const done = rest.length > 0 ? "so it is left out" : "but no other column is left to learn from";
    const held =
      column === splitBy?.column && kind === "group" ? " The rows of one id are held out together." : "";
    return {
      kind,
      column,
      reason,
      text: `${quoted(column)} ${evidence(quoted(given.target.schema.name))}, ${done}.${held}`,
    };
  });

  const values =
    originals && distinct.rows < given.rows && copies !== "apart" && joinCopies(splitBy, originals);
  if (values) {
    splitBy = { ...(splitBy ?? { kind: "group", isByClass: true }), values };
    const text = `${formatCount(given.rows - distinct.rows)} of the ${countOf(given.rows, "row")} are copies of others, so equal rows are held out together.`;
    guards.push({ kind: "copies", reason: "copies", text });
  }
  const features = rest.length > 0 ? rest : given.features;
  const leaks = features.map(nameOf).filter((name) => telling.has(name));
  return { data: { ...given, features, splitBy }, guards, leaks };
}

/** What a guard did, and how to undo it in any shell. */
export function warningOf({ kind, text }: Guard): string {
  return `${text} To undo that, ${kind === "copies" ? 'set copies to "apart"' : "include the column"}.`;
}

function nameOf({ schema }: Feature): string {
  return schema.name;
}

function sampleOf(data: Dataset): Dataset {
  const rows = Math.min(SAMPLE_FACTOR * Math.sqrt(data.rows), MOST_SAMPLED_CELLS / data.features.length);
  return someRows(data, Math.ceil(rows), seededRandom(0));
}
