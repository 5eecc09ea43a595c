import { type DialectRules, STANDARD } from "./dialect.ts";
import { PORTABLE } from "./portable.ts";

export type SqlDialect = "sqlite" | "duckdb" | "postgres" | "mysql" | "spark";

// The patterns have no backslash, which each database would want escaped in its own way.
const FINITE = "([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?";
const NUMBER = `'^[-+]?(${FINITE}|[Ii]nf(inity)?)$'`;
const ZONE = " ?(Z|[-+][0-9]{2}[0-9:]*)";
const DATE = `'^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?(${ZONE})?)?$'`;
const HAS_ZONE = `':[0-9.]+${ZONE}$'`;

type Matcher = (text: string, pattern: string) => string;

/** For a database that reads ISO text with its zone. Going by text also keeps a single-precision 16.7 at 16.7. */
function parsers(
  matches: Matcher,
  double: string,
  milliseconds: (zoned: string) => string,
): Pick<DialectRules, "parseNumber" | "parseDate"> {
  return {
    parseNumber: ({ text }) => ({ isValid: matches(text, NUMBER), value: `CAST(${text} AS ${double})` }),
    parseDate({ text }) {
      // Without seconds, DuckDB and Spark accept no zone.
      const full =
        `CASE WHEN LENGTH(${text}) = 10 THEN ${text} || ' 00:00:00' WHEN SUBSTR(${text}, 17, 1) = ':' THEN ${text}` +
        ` ELSE SUBSTR(${text}, 1, 16) || ':00' || SUBSTR(${text}, 17) END`;
      const zone = `CASE WHEN ${matches(text, HAS_ZONE)} THEN '' ELSE 'Z' END`;
      return { isValid: matches(text, DATE), value: milliseconds(`${full} || ${zone}`) };
    },
  };
}

const fromEpoch = (zoned: string): string =>
  `ROUND(1000 * EXTRACT(EPOCH FROM CAST(${zoned} AS TIMESTAMPTZ)))`;
const backticked = (identifier: string): string => `\`${identifier.replaceAll("`", "``")}\``;
const trailingDots = (text: string): string => `TRIM(TRAILING '.' FROM ${text})`;

const DUCKDB: DialectRules = {
  ...STANDARD,
  ...parsers((text, pattern) => `REGEXP_MATCHES(${text}, ${pattern})`, "DOUBLE", fromEpoch),
  label: "DuckDB",
  fail: (message, text) => `ERROR(${STANDARD.text(`${message}: `)} || ${text})`,
};

const POSTGRES: DialectRules = {
  ...STANDARD,
  ...parsers((text, pattern) => `${text} ~ ${pattern}`, "FLOAT8", fromEpoch),
  label: "PostgreSQL",
  find: "STRPOS",
  types: { text: "TEXT", number: "FLOAT8" },
  // What a backslash means in a plain literal depends on a setting.
  text: (value) => `${value.includes("\\") ? "E" : ""}${STANDARD.text(value.replaceAll("\\", "\\\\"))}`,
  number: (value) => `${value}::FLOAT8`,
  fail: (message, text) => `CAST(${POSTGRES.text(`${message}: `)} || ${text} AS INTEGER)`,
};

const MYSQL: DialectRules = {
  ...STANDARD,
  label: "MySQL and MariaDB",
  types: { text: "CHAR", number: "DOUBLE" },
  name: backticked,
  // Neither the connection's character set nor its view of backslashes may change a label.
  text(value) {
    if (!/[\\\r]/.test(value)) return `${/^[ -~]*$/.test(value) ? "" : "_utf8mb4"}${STANDARD.text(value)}`;
    const bytes = Array.from(new TextEncoder().encode(value), (byte) => byte.toString(16).padStart(2, "0"));
    return `_utf8mb4 X'${bytes.join("")}'`;
  },
  // The usual collations ignore accents, and `LOAD DATA` leaves a Windows line end's first half in the last column.
  toText: (stored) =>
    `TRIM(TRAILING CHAR(13 USING utf8mb4) FROM CAST(${stored} AS CHAR CHARACTER SET utf8mb4) COLLATE utf8mb4_bin)`,
  withoutDots: trailingDots,
  // An overflow is an error that quotes its expression.
  fail: (message, text) => `EXP(1000 + LENGTH(CONCAT(${MYSQL.text(message)}, ${text})))`,
  parseNumber: ({ text }) => ({
    isValid: `${text} REGEXP '^[-+]?${FINITE}$'`,
    value: `CAST(${text} AS DOUBLE)`,
  }),
  parseDate({ schema, stored, text }) {
    const local = `CAST(REGEXP_SUBSTR(${text}, '^.{10}[T ]?[0-9:.]*') AS DATETIME(6))`;
    const zone = `COALESCE(REGEXP_SUBSTR(SUBSTR(${text}, 17), '[-+].*'), '')`;
    const offset = `TIME_TO_SEC(CAST(RPAD(REPLACE(${zone}, ':', ''), 7, '0') AS SIGNED))`;
    const isValid = `${text} REGEXP ${DATE}`;
    const value = `ROUND(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', ${local}) / 1000) - 1000 * ${offset}`;
    if (!schema.zoned) return { isValid, value };
    // A TIMESTAMP prints in the connection's zone without saying so, and only the catalogue tells it from a DATETIME.
    const type =
      "(SELECT data_type FROM information_schema.columns WHERE table_schema = DATABASE()" +
      ` AND table_name = 'data' AND column_name = ${MYSQL.text(schema.name)})`;
    return {
      isValid: `${isValid} AND (${type} IS NOT NULL OR ${text} REGEXP ${HAS_ZONE} OR NOW() = UTC_TIMESTAMP())`,
      value: `CASE WHEN ${type} = 'timestamp' THEN ROUND(1000 * UNIX_TIMESTAMP(${stored})) ELSE ${value} END`,
    };
  },
};

const fromMicros = (moment: string): string => `ROUND(UNIX_MICROS(CAST(${moment} AS TIMESTAMP)) / 1000)`;
const sparkParsers = parsers((text, pattern) => `${text} RLIKE ${pattern}`, "DOUBLE", fromMicros);

const SPARK: DialectRules = {
  ...STANDARD,
  label: "Spark SQL",
  types: { text: "STRING", number: "DOUBLE" },
  name: backticked,
  // Spark fills in `${...}` before it parses a query.
  text: (value) => `'${value.replace(/['\\]/g, "\\$&").replace(/\$(?=\{)/g, "\\u0024")}'`,
  toText: (stored) => `CAST(${stored} AS STRING)`,
  withoutDots: trailingDots,
  fail: (message, text) => `RAISE_ERROR(${SPARK.text(`${message}: `)} || ${text})`,
  parseNumber: sparkParsers.parseNumber,
  withoutDay: (text) => `REGEXP_REPLACE(${text}, '^[0-9-]{10} ', '')`,
  // Spark loads a time without a zone as local, so its clock reading is what the file said. One with a zone is an instant.
  parseDate(cell) {
    const { isValid, value } = sparkParsers.parseDate(cell);
    const instant = `CASE WHEN TYPEOF(${cell.stored}) = 'timestamp' THEN ${fromMicros(cell.stored)} ELSE ${value} END`;
    return { isValid, value: cell.schema.zoned ? instant : value };
  },
};

export const DIALECTS: Record<SqlDialect, DialectRules> = {
  sqlite: { ...PORTABLE, label: "SQLite" },
  duckdb: DUCKDB,
  postgres: POSTGRES,
  mysql: MYSQL,
  spark: SPARK,
};
