// A formula as a tree carries it: its text, and the descriptions of its inputs.
import { InputError } from "../../core/input-error.ts";
import type { Feature } from "../dataset.ts";
import { findName } from "../find-column.ts";
import type { Column, ColumnSchema } from "../table.ts";
import { quoted } from "../wording.ts";
import { compile } from "./compile.ts";
import { evaluate } from "./evaluate.ts";
import type { Expression } from "./expression.ts";

/** The labels of a column that is a condition. Its 0 and 1 are their codes. */
const FLAG_LEVELS = ["false", "true"];

export const COLUMN_TYPE_OF = { number: "number", date: "date", condition: "category" } as const;

/** A column on the way to a formula. One of the file's has no `code`. */
export interface Step {
  schema: ColumnSchema;
  code?: Expression;
}

/** A column's inputs, and last the column itself, each needing only those before it. Throws if a formula is not sound. */
export function stepsOf(column: ColumnSchema): Step[] {
  const earlier = new Map<string, ColumnSchema>();
  const columnNamed = (name: string) => earlier.get(findName([...earlier.keys()], name)) as ColumnSchema;
  return [...(column.inputs ?? []), column].map((schema) => {
    const { name, formula, type } = schema;
    const compiled = formula === undefined ? undefined : compile(formula, columnNamed, type === "category");
    if (compiled && COLUMN_TYPE_OF[compiled.type] !== type)
      throw new InputError(`${quoted(name)} is not of the type that it gives.`);
    earlier.set(name, schema);
    return { schema, code: compiled?.code };
  });
}

/** A column's values: what `read` gives for one of the file's, and else what its formula makes of those. */
export function computeFeature(
  column: ColumnSchema,
  rows: number,
  read: (schema: ColumnSchema) => Feature,
): Feature {
  const features = new Map<string, Feature>();
  const featureNamed = (name: string) => features.get(name) as Feature;
  for (const { schema, code } of stepsOf(column)) {
    const described = schema.type === "category" ? { ...schema, levels: FLAG_LEVELS } : schema;
    features.set(
      schema.name,
      code ? { schema: described, values: evaluate(code, featureNamed, rows) } : read(schema),
    );
  }
  return featureNamed(column.name);
}

/** A formula's values as a table holds them. */
export function columnOf({ schema, values }: Feature): Column {
  if (schema.type === "number" || schema.type === "date") return { ...schema, type: schema.type, values };
  const codes = new Int32Array(values.map((value) => (Number.isNaN(value) ? -1 : value)));
  return { ...schema, type: "category", levels: FLAG_LEVELS, codes };
}
