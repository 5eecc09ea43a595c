// Which of a file's columns a tree reads, once its formulas are followed. It needs no parser.
import type { ColumnSchema } from "../table.ts";

/** The columns with each formula replaced by those that it is computed from, and each name once. */
export function fileColumnsOf(schemas: ColumnSchema[]): ColumnSchema[] {
  const byName = new Map<string, ColumnSchema>();
  for (const schema of schemas) if (!schema.formula) byName.set(schema.name, schema);
  for (const input of schemas.flatMap(({ inputs = [] }) => inputs)) {
    if (input.formula) continue;
    // In a saved tree each description lists only the labels that it needs, and an unused column's lists nothing.
    const other = byName.get(input.name);
    const levels = input.levels && [...new Set([...(other?.levels ?? []), ...input.levels])];
    byName.set(input.name, { ...input, ...other, ...(levels && { levels }) });
  }
  return [...byName.values()];
}

/** The names of all that a column is computed from, through any other formulas. */
export function inputNamesOf({ inputs = [] }: Pick<ColumnSchema, "inputs">): string[] {
  return inputs.map(({ name }) => name);
}
