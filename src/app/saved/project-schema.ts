import * as v from "valibot";
import { COLUMN_TYPES, type ReadOverrides } from "../../table/readers/options.ts";
import { DATE_ORDERS } from "../../table/values/date.ts";
import type { Settings } from "../../workspace/settings.ts";

/** A schema for each field, so that a new one cannot be forgotten here. */
type Entries<Fields> = { [Name in keyof Required<Fields>]: v.GenericSchema<Fields[Name]> };

const names = v.array(v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const fileId = v.object({ name: v.string(), fingerprint: v.string() });

const targetChoices = {
  task: v.picklist(["classification", "regression"]),
  costs: v.union([v.literal("balanced"), v.record(v.string(), v.number())]),
  positive: v.string(),
  minRecall: v.number(),
  splitBy: v.object({ kind: v.picklist(["time", "group"]), column: v.string() }),
};

const settings = {
  ...targetChoices,
  weight: v.string(),
  target: v.string(),
  include: names,
  exclude: names,
  depth: v.union([count, v.picklist(["none", "auto"])]),
  maxLeaves: count,
  minLeaf: count,
  testShare: v.pipe(v.number(), v.minValue(0), v.ltValue(1)),
  seed: v.pipe(v.number(), v.safeInteger()),
  learners: names,
  options: v.record(v.string(), v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]))),
  mergeLeaves: v.boolean(),
  setAside: v.array(v.tuple([v.string(), v.partial(v.strictObject(targetChoices))])),
} satisfies Entries<Settings>;

const read = {
  encoding: v.string(),
  delimiter: v.string(),
  quote: v.string(),
  headerLine: count,
  decimal: v.picklist([".", ","]),
  dateOrder: v.picklist(DATE_ORDERS),
  firstYear: count,
  sheet: v.string(),
  everyRow: v.boolean(),
  missingWords: v.boolean(),
  types: v.array(v.tuple([v.string(), v.picklist(COLUMN_TYPES)])),
  orders: v.array(v.tuple([v.string(), names])),
} satisfies Entries<ReadOverrides>;

/** Of `project.json`. An unknown setting is refused, since to ignore it would give other trees. Trees have their own checks. */
export const projectSchema = v.pipe(
  v.object({
    format: v.literal(1),
    sample: v.optional(v.string()),
    file: v.optional(fileId),
    model: v.optional(fileId),
    read: v.optional(v.partial(v.strictObject(read))),
    settings: v.partial(v.strictObject(settings)),
    trees: v.array(
      v.object({ name: v.string(), tree: v.looseObject({}), origin: v.optional(v.looseObject({})) }),
    ),
  }),
  v.check(
    ({ sample, file }) => (sample === undefined) !== (file === undefined),
    "It must name a file or a sample",
  ),
);
