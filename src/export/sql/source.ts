// A column with a blank or repeated header has one name if the database imported the file, and another if a person made
// the table. A natural join that matches no row adds whichever names the table lacks, as NULL.

import type { ColumnSchema } from "../../table/table.ts";
import { quoted } from "../../table/wording.ts";
import { namesOf } from "../notation.ts";
import type { DialectRules } from "./dialect.ts";
import { choice, type Lines } from "./lines.ts";

const allNamesOf = (schema: ColumnSchema, { loaders }: DialectRules): string[] => [
  ...new Set([schema.name, ...loaders.flatMap((loader) => namesOf(schema, loader))]),
];

/** A column as it is stored, whatever its type. */
export function storedColumn(schema: ColumnSchema, dialect: DialectRules): string {
  // Without the table's name, SQLite would take a misspelt column for a string and carry on.
  if (allNamesOf(schema, dialect).length === 1) return `data.${dialect.name(schema.name)}`;
  const [first, second = first] = dialect.loaders.map((loader) => {
    const names = namesOf(schema, loader).map(dialect.name);
    return names.length > 1 ? `COALESCE(${names.join(", ")})` : names[0];
  });
  // "score_1" is the first score in SQLite and the second in DuckDB, which spells its types in capitals.
  return choice(first === second ? [] : [["TYPEOF(1) = 'integer'", first]], second);
}

/** The `FROM` clause that `storedColumn` counts on. It stops the query if a column is there under no name. */
export function sourceOf(schemas: ColumnSchema[], dialect: DialectRules): Lines {
  const renamed = schemas.map((schema) => allNamesOf(schema, dialect)).filter((names) => names.length > 1);
  if (renamed.length === 0) return ["FROM data"];
  const nulls = (names: string[]): string =>
    `(SELECT ${names.map((name) => `NULL AS ${dialect.name(name)}`).join(", ")}) AS absent`;
  const checks = renamed.map((names, place) => {
    // DuckDB would raise the error at once for a constant.
    const failure = dialect.fail(
      "The tree needs a column named",
      `(SELECT ${dialect.text(quoted(names[0]))})`,
    );
    const isAbsent = `EXISTS (SELECT 1 FROM data NATURAL JOIN ${nulls(names)})`;
    return `${place === 0 ? "WHERE" : "  AND"} CASE WHEN ${isAbsent} THEN ${failure} END IS NULL`;
  });
  const join = `NATURAL LEFT JOIN ${nulls([...new Set(renamed.flat())])}`;
  if (!dialect.loaders.includes("duckdb")) return [`FROM data ${join}`, ...checks];
  // DuckDB's joins shuffle a large table, and without a key only their order tells whose the answers are.
  const numbered = "(SELECT *, ROW_NUMBER() OVER () AS row_in_data FROM data) AS data";
  return [`FROM ${numbered} ${join}`, ...checks, "ORDER BY row_in_data"];
}
