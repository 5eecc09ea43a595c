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
  milliseconds: (zoned: string) => string,
): Pick<DialectRules, "isNumber" | "parseDate"> {
  return {
    isNumber: (text) => matches(text, NUMBER),
    parseDate(text) {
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
  ...parsers((text, pattern) => `REGEXP_MATCHES(${text}, ${pattern})`, fromEpoch),
  label: "DuckDB",
  loaders: ["duckdb"],
  fail: (message, text) => `ERROR(${STANDARD.text(`${message}: `)} || ${text})`,
};

const POSTGRES: DialectRules = {
  ...STANDARD,
  ...parsers((text, pattern) => `${text} ~ ${pattern}`, fromEpoch),
  label: "PostgreSQL",
  find: "STRPOS",
  loaders: [],
  longestName: 63,
  fence: "OFFSET 0",
  types: { ...STANDARD.types, number: "FLOAT8" },
  isText: (stored) => `CAST(PG_TYPEOF(${stored}) AS TEXT) IN ('text', 'character varying', 'character')`,
  // In Turkish, I is the capital of a dotless ı. The column may also have another collation than a literal has.
  lower: (text) => `LOWER(REPLACE(${text} COLLATE "default", 'I', 'i'))`,
  // What a backslash means in a plain literal depends on a setting.
  text: (value) => `${value.includes("\\") ? "E" : ""}${STANDARD.text(value.replaceAll("\\", "\\\\"))}`,
  number: (value) => `${value}::FLOAT8`,
  fail: (message, text) => `CAST(${POSTGRES.text(`${message}: `)} || ${text} AS INTEGER)`,
};

const MYSQL: DialectRules = {
  ...STANDARD,
  label: "MySQL and MariaDB",
  loaders: [],
  longestName: 64,
  fence: "LIMIT 18446744073709551615",
  types: { text: "CHAR", number: "DOUBLE", integer: "SIGNED" },
  length: "CHAR_LENGTH",
  isText: (stored) => `CHARSET(${stored}) <> 'binary'`,
  join: (...texts) => `CONCAT(${texts.join(", ")})`,
  ltrim: (text, characters) => `REGEXP_REPLACE(${text}, ${MYSQL.text(`^[${characters}]+`)}, '')`,
  rtrim: (text, characters) => `REGEXP_REPLACE(${text}, ${MYSQL.text(`[${characters}]+$`)}, '')`,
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
  isNumber: (text) => `${text} REGEXP '^[-+]?${FINITE}$'`,
  parseDate(text) {
    const local = `CAST(REGEXP_SUBSTR(${text}, '^.{10}[T ]?[0-9:.]*') AS DATETIME(6))`;
    const zone = `COALESCE(REGEXP_SUBSTR(SUBSTR(${text}, 17), '[-+].*'), '')`;
    const offset = `TIME_TO_SEC(CAST(RPAD(REPLACE(${zone}, ':', ''), 7, '0') AS SIGNED))`;
    const value = `ROUND(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', ${local}) / 1000) - 1000 * ${offset}`;
    return { isValid: `${text} REGEXP ${DATE}`, value };
  },
  // Only the catalogue tells a TIMESTAMP from a DATETIME.
  instantIn(stored, column) {
    const type =
      "(SELECT data_type FROM information_schema.columns WHERE table_schema = DATABASE()" +
      ` AND table_name = 'data' AND column_name = ${MYSQL.text(column)})`;
    return {
      isValid: `${type} <=> 'timestamp'`,
      value: `ROUND(1000 * UNIX_TIMESTAMP(${stored}))`,
      isSure: `${type} IS NOT NULL OR NOW() = UTC_TIMESTAMP()`,
    };
  },
};

const fromMicros = (moment: string): string => `ROUND(UNIX_MICROS(CAST(${moment} AS TIMESTAMP)) / 1000)`;

const SPARK: DialectRules = {
  ...STANDARD,
  ...parsers((text, pattern) => `${text} RLIKE ${pattern}`, fromMicros),
  label: "Spark SQL",
  loaders: ["spark"],
  types: { ...STANDARD.types, text: "STRING" },
  isText: (stored) => `TYPEOF(${stored}) = 'string'`,
  ltrim: (text, characters) => `TRIM(LEADING ${SPARK.text(characters)} FROM ${text})`,
  rtrim: (text, characters) => `TRIM(TRAILING ${SPARK.text(characters)} FROM ${text})`,
  name: backticked,
  // Spark fills in `${...}` before it parses a query.
  text: (value) => `'${value.replace(/['\\]/g, "\\$&").replace(/\$(?=\{)/g, "\\u0024")}'`,
  toText: (stored) => `CAST(${stored} AS STRING)`,
  withoutDots: trailingDots,
  fail: (message, text) => `RAISE_ERROR(${SPARK.text(`${message}: `)} || ${text})`,
  withoutDay: (text) => `REGEXP_REPLACE(${text}, '^[0-9-]{10} ', '')`,
  // Spark loads a time without a zone as local, so its clock reading is what the file said. One with a zone is an instant.
  instantIn: (stored) => ({ isValid: `TYPEOF(${stored}) = 'timestamp'`, value: fromMicros(stored) }),
};

export const DIALECTS: Record<SqlDialect, DialectRules> = {
  sqlite: { ...PORTABLE, label: "SQLite", loaders: ["sqlite"] },
  duckdb: DUCKDB,
  postgres: POSTGRES,
  mysql: MYSQL,
  spark: SPARK,
};
