import * as v from "valibot";
import { type ColumnSchema, FORMS, READING } from "../table/table.ts";
import { LARGEST_FACTOR } from "../table/weights.ts";
import { type Ensemble, MOST_TREES } from "./ensemble.ts";
import type { FitReport, Split, SplitScores, Tree, TreeNode } from "./tree.ts";

// The shape of a saved tree. Each schema is typed by the interface that it checks, so the two cannot drift.

const real = v.pipe(v.number(), v.finite());
const amount = v.pipe(real, v.minValue(0));
const factor = v.pipe(amount, v.maxValue(LARGEST_FACTOR));
const position = v.pipe(amount, v.integer());
const texts = v.array(v.string());

const described = {
  name: v.string(),
  type: v.picklist(["number", "category", "date", "text"]),
  reading: v.optional(v.literal(READING)),
  header: v.optional(v.object({ text: v.string(), place: position, repeat: position, copies: position })),
  levels: v.optional(texts),
  moreLevels: v.optional(v.literal(true)),
  variants: v.optional(texts),
  ordered: v.optional(v.boolean()),
  decimal: v.optional(v.picklist([".", ","])),
  thousands: v.optional(v.array(v.picklist([".", ",", "'", " "]))),
  pointed: v.optional(
    v.object({ below: position, beside: v.optional(v.picklist(["whole", "round", "fractions"])) }),
  ),
  units: v.optional(texts),
  fractions: v.optional(v.literal(true)),
  binary: v.optional(v.boolean()),
  clock: v.optional(v.pipe(v.string(), v.regex(/^(hh?:mm(:ss)?( AM)?|mm?:ss)$/))),
  underAnHour: v.optional(v.boolean()),
  dateOrder: v.optional(v.picklist(["dmy", "mdy", "ymd"])),
  firstYear: v.optional(position),
  months: v.optional(v.record(v.string(), v.pipe(position, v.minValue(1), v.maxValue(12)))),
  dateOnly: v.optional(v.boolean()),
  zoned: v.optional(v.boolean()),
  zone: v.optional(v.pipe(v.string(), v.regex(/^[\w/:+-]+$/))),
  forms: v.optional(v.array(v.picklist(FORMS))),
  missingAs: v.optional(texts),
  missingCodes: v.optional(v.array(real)),
  unreadable: v.optional(amount),
  formula: v.optional(v.string()),
};

const column: v.GenericSchema<ColumnSchema> = v.object({
  ...described,
  inputs: v.optional(v.array(v.object({ ...described, inputs: v.optional(v.never()) }))),
});

const terms = v.array(
  v.object({ column: v.string(), level: v.optional(v.string()), weight: real, fill: real }),
);

const split: v.GenericSchema<Split> = v.variant("kind", [
  v.object({
    kind: v.literal("threshold"),
    column: v.string(),
    threshold: real,
    missing: position,
  }),
  v.object({
    kind: v.literal("category"),
    column: v.string(),
    groups: v.pipe(v.array(texts), v.minLength(2)),
    missing: position,
    unseen: position,
  }),
  v.object({ kind: v.literal("missing"), column: v.string() }),
  v.object({ kind: v.literal("oblique"), terms, threshold: real }),
]);

const cut = v.object({ leftShare: real, threshold: v.optional(real), score: real });

const scores: v.GenericSchema<SplitScores> = v.object({
  columns: v.array(v.object({ column: v.string(), cuts: v.array(cut) })),
  stop: v.optional(real),
  greedy: v.object({ split, leftShare: real }),
});

const node: v.GenericSchema<TreeNode> = v.object({
  rows: factor,
  weight: v.optional(factor),
  prediction: v.union([v.string(), real]),
  counts: v.optional(v.array(factor)),
  tally: v.optional(v.array(v.strictTuple([position, factor]))),
  deviation: v.optional(amount),
  linear: v.optional(v.object({ terms, intercept: real })),
  split: v.optional(split),
  children: v.optional(v.array(position)),
  scores: v.optional(scores),
  locked: v.optional(v.literal(true)),
  labelled: v.optional(v.literal(true)),
  name: v.optional(v.string()),
});

const bounds = { lower: real, upper: real, work: real };

const report: v.GenericSchema<FitReport> = v.object({
  warnings: v.optional(texts),
  chosen: v.optional(v.record(v.string(), real)),
  search: v.optional(
    v.object({ ...bounds, optimal: v.boolean(), searched: v.string(), history: v.array(v.object(bounds)) }),
  ),
  objectiveByPass: v.optional(v.array(real)),
  model: v.optional(v.string()),
});

const heading = {
  format: v.picklist([1, 2]),
  // Exports name the learner in a comment, which a line break would end.
  learner: v.pipe(v.string(), v.regex(/^[\w.-]+$/)),
  options: v.record(v.string(), v.union([v.string(), real, v.boolean()])),
  task: v.picklist(["classification", "regression"]),
  target: column,
  classes: texts,
  weight: v.optional(v.string()),
  where: v.optional(v.string()),
  count: v.optional(v.string()),
  logTarget: v.optional(v.boolean()),
  monotone: v.optional(v.record(v.string(), v.picklist(["up", "down"]))),
  costs: v.optional(v.array(factor)),
  positive: v.optional(v.string()),
  columns: v.array(column),
  report: v.optional(report),
};

export const treeSchema: v.GenericSchema<Tree> = v.object({
  ...heading,
  classWeights: v.optional(v.array(factor)),
  nodes: v.pipe(v.array(node), v.minLength(1)),
});

export const ensembleSchema: v.GenericSchema<Ensemble> = v.object({
  ...heading,
  format: v.picklist([1, 2, 3]),
  cut: v.optional(amount),
  trees: v.pipe(v.array(treeSchema), v.minLength(1), v.maxLength(MOST_TREES)),
});
