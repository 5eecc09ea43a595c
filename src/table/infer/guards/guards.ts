// The guards against a flattering score. Each finds its evidence in a file beside this one; here they are applied.
import { seededRandom } from "../../../core/random.ts";
import type { Dataset, Feature, Target } from "../../dataset.ts";
import { someRows } from "../../sample.ts";
import { subset } from "../../subset.ts";
import { countOf, formatCount, quoted } from "../../wording.ts";
import { findCopies, joinCopies } from "./copies.ts";
import { isRunningNumber, runsClassByClass } from "./counters.ts";
import { findRepeatedId, isNamedAsId } from "./groups.ts";
import { leakTest } from "./leaks.ts";

/** Something that was done by default, so that no score is flattered. Plain JSON. */
export interface Guard {
  kind: "group" | "copies" | "counter" | "leak" | "counts";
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

type Finding = "id" | "group" | "counter" | "renamed" | "filled";

interface Wording extends Pick<Guard, "kind" | "reason"> {
  /** Follows the column's name. */
  evidence: (target: string) => string;
  also?: string;
}

const ID: Wording = {
  kind: "group",
  reason: "a repeated id",
  evidence: () => "is an id with several rows each",
};
const FINDINGS: Record<Finding, Wording> = {
  id: ID,
  group: { ...ID, also: " The rows of one id are held out together." },
  counter: {
    kind: "counter",
    reason: "a running number",
    evidence: (target) => `numbers rows that were entered in order of ${target}`,
  },
  renamed: { kind: "leak", reason: "a leak", evidence: (target) => `is ${target} under another name` },
  filled: {
    kind: "leak",
    reason: "a leak",
    evidence: (target) => `gives away ${target} by whether it is filled in`,
  },
};

/** A sample of this many times the root of the rows holds both rows of about 50 pairs, if 2% of the rows are copies. */
const SAMPLE_FACTOR = 50;
const MOST_SAMPLED_CELLS = 2_000_000;

/** Leaves out the features that would flatter a score, and keeps rows that are not independent on one side. */
export function applyGuards(given: Dataset, { unused, included, copies }: GuardOptions): Guarded {
  const { telling, id, originals } = examine(given, unused);
  const suspects = [...telling].filter(([column]) => !included.has(column));
  let { splitBy } = given;
  // Under the user's own split, an id that is no feature needs nothing done.
  if (id && !included.has(nameOf(id)) && !(splitBy && unused.includes(id))) {
    suspects.push([nameOf(id), splitBy ? "id" : "group"]);
    splitBy ??= { kind: "group", column: nameOf(id), values: id.values, isByClass: true };
  }
  const leftOut = new Map(suspects.filter((each): each is [string, Finding] => each[1] !== "doubtful"));
  const rest = given.features.filter((feature) => !leftOut.has(nameOf(feature)));
  const features = rest.length > 0 ? rest : given.features;
  const guards = [...leftOut].map(([column, finding]): Guard => {
    const { kind, reason, evidence, also = "" } = FINDINGS[finding];
    const done = rest.length > 0 ? "so it is left out" : "but no other column is left to learn from";
    const text = `${quoted(column)} ${evidence(quoted(given.target.schema.name))}, ${done}.${also}`;
    return { kind, column, reason, text };
  });

  const values = originals && copies !== "apart" && joinCopies(splitBy, originals);
  if (values) {
    splitBy = { ...(splitBy ?? { kind: "group", isByClass: true }), values };
    const count = formatCount(given.rows - new Set(originals).size);
    const text = `${count} of the ${countOf(given.rows, "row")} are copies of others, so equal rows are held out together.`;
    guards.push({ kind: "copies", reason: "copies", text });
  }
  const leaks = features.map(nameOf).filter((name) => telling.has(name));
  return { data: { ...given, features, splitBy }, guards, leaks };
}

interface Evidence {
  /** The features that tell the target by themselves, and how. */
  telling: Map<string, Finding | "doubtful">;
  id?: Feature;
  /** As `findCopies` gives them. */
  originals?: Int32Array;
}

function examine(data: Dataset, unused: Feature[]): Evidence {
  const sample = sampleOf(data);
  const leaks = sample.features.map(leakTest(sample));
  const isCounter = data.features.map(isRunningNumber);
  // Copies may differ in what is left out, as when they were numbered afterwards.
  const compared = (some: Dataset): Dataset => ({
    ...some,
    features: some.features.filter((_, at) => !isCounter[at] && (leaks[at] ?? "doubtful") === "doubtful"),
  });
  const originals = findCopies(compared(data), compared(sample));
  // Among copies every column repeats as an id does, and none counts up, so the columns are judged without them.
  const all = { ...data, features: [...data.features, ...unused] };
  const firsts = originals?.filter((original, row) => original === row);
  const distinct = firsts ? subset(all, firsts) : all;

  const telling: Evidence["telling"] = new Map();
  for (const [at, leak] of leaks.entries()) {
    const feature = distinct.features[at];
    const counts = isCounter[at] || (originals && isRunningNumber(feature));
    const finding = counts && runsClassByClass(feature, distinct.target) ? "counter" : leak;
    if (finding) telling.set(nameOf(feature), finding);
  }
  const idAmong = (features: Feature[], target: Target): string | undefined =>
    findRepeatedId(
      features.filter((each) => !telling.has(nameOf(each)) && nameOf(each) !== data.splitBy?.column),
      target,
      data.splitBy?.kind === "time",
    )?.schema.name;
  // An id that was copied along with its rows is known only by its name.
  const id =
    idAmong(distinct.features, distinct.target) ??
    (originals && idAmong(data.features.filter(isNamedAsId), data.target));
  return { telling, id: all.features.find((each) => nameOf(each) === id), originals };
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
