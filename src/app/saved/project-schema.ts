import * as v from "valibot";
import { SETTINGS } from "../../study/problem/settings.ts";
import { COLUMN_TYPES, type ReadOverrides } from "../../table/readers/options.ts";
import { DATE_ORDERS } from "../../table/values/date.ts";

/** A schema for each field, so that a new one cannot be forgotten here. */
type Entries<Fields> = { [Name in keyof Required<Fields>]: v.GenericSchema<Fields[Name]> };

const names = v.array(v.string());
const texts = v.record(v.string(), v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const fileId = v.object({ name: v.string(), fingerprint: v.string() });

const splitBy = v.object({ kind: v.picklist(["time", "group"]), column: v.string() });
const chosen = Object.fromEntries(
  SETTINGS.map(({ key, schema, splitKind }) => [key, splitKind ? splitBy : schema]),
);
const withFormer = {
  ...chosen,
  formerGoals: v.partial(v.strictObject(chosen)),
  formerDepth: chosen.depth,
  report: texts,
  places: texts,
};
const settings = {
  ...withFormer,
  setAside: v.array(v.tuple([v.string(), v.partial(v.strictObject(withFormer))])),
};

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

/** Of `project.json`, whose format 1 had no test file. An unknown setting is refused, since to ignore it would give other trees. Trees have their own checks. */
export const projectSchema = v.pipe(
  v.object({
    format: v.picklist([1, 2]),
    sample: v.optional(v.string()),
    file: v.optional(fileId),
    test: v.optional(fileId),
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
