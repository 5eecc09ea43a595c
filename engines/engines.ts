// Each way in which people load a CSV file and run an export on it.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { DuckDBInstance } from "@duckdb/node-api";
import Papa from "papaparse";
import type { SqlDialect, TextFormatId } from "../src/index.ts";
import type { File, Kind } from "./files.ts";

export interface Job {
  file: File & { path: string };
  zone: string;
  sources: string[];
}

/** For each source, its rows' values or its error. */
export type Outcome = unknown[][] | string;

export interface Engine {
  name: string;
  format: TextFormatId;
  dialect?: SqlDialect;
  run(jobs: Job[]): Outcome[][] | Promise<Outcome[][]>;
}

function execute(
  command: string,
  args: string[],
  input: string,
  zone: string,
  parse: (out: string) => unknown[][],
): Outcome {
  const env = { ...process.env, TZ: zone, PGTZ: zone };
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    input,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return status === 0 ? parse(stdout) : stderr;
}

/** For a database with a command line. A load that fails is the test's fault, and not an outcome. */
function byScripts(
  run: (script: string, zone: string) => Outcome,
  load: (file: Job["file"]) => string,
): Engine["run"] {
  return (jobs) =>
    jobs.map(({ file, zone, sources }) => {
      const loaded = run(load(file), zone);
      if (typeof loaded === "string") throw new Error(loaded);
      return sources.map((source) => run(`${source};`, zone));
    });
}

const csvRows = (text: string): string[][] =>
  Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;
const quote = (name: string, mark = '"'): string => mark + name.replaceAll(mark, mark + mark) + mark;

const sqlite: Engine["run"] = (jobs) =>
  jobs.map(({ file: { path, delimiter = "," }, zone, sources }) => {
    const load = `.mode csv\n.separator ${delimiter}\n.import ${path} data\n.separator ,`;
    return sources.map((source) => execute("sqlite3", ["-bail"], `${load}\n${source};`, zone, csvRows));
  });

const duckdb: Engine["run"] = async (jobs) => {
  const outcomes: Outcome[][] = [];
  for (const { file, zone, sources } of jobs) {
    const connection = await (await DuckDBInstance.create()).connect();
    await connection.run(`SET TimeZone = '${zone}'; CREATE TABLE data AS FROM read_csv('${file.path}')`);
    const results: Outcome[] = [];
    for (const source of sources)
      results.push(await connection.runAndReadAll(source).then((read) => read.getRowsJson(), String));
    outcomes.push(results);
  }
  return outcomes;
};

type Types = Partial<Record<Kind, string>>;

/** The answers go through a table, which needs a name of its own for each column. */
function postgres(types: Types, database = "postgres"): Engine["run"] {
  const args = ["-Xqt", "--csv", "-v", "ON_ERROR_STOP=1", database];
  const saving = (script: string): string =>
    script.startsWith("--") ? `CREATE TEMP TABLE answers AS ${script} TABLE answers;` : script;
  return byScripts(
    (script, zone) => execute("psql", args, saving(script), zone, csvRows),
    ({ columns, path, missing, delimiter = "," }) => `
      DROP TABLE IF EXISTS data;
      -- Pages that count as full keep a short row from being put before longer ones.
      CREATE TABLE data (${columns.map(([name, kind]) => `${quote(name)} ${types[kind] ?? "text"}`)}) WITH (fillfactor = 10);
      \\copy data FROM '${path}' (FORMAT csv, HEADER, DELIMITER '${delimiter}', NULL '${types.number ? missing : ""}')`,
  );
}

function mariadb(types: Types): Engine["run"] {
  const args = ["--no-defaults", "-h", "127.0.0.1", "-u", "root", "--local-infile", "--raw", "-N", "copse"];
  const tabRows = (text: string): string[][] =>
    text
      .split("\n")
      .slice(0, -1)
      .map((line) => line.split("\t"));
  const typed = (cell: string, kind: Kind): string => {
    if (kind === "boolean") return `${cell} = 'true'`;
    if (kind !== "instant") return cell;
    const zone = types.instant?.startsWith("TIMESTAMP") ? "@@time_zone" : "'+00:00'";
    return `CONVERT_TZ(LEFT(${cell}, 23), REPLACE(SUBSTR(${cell}, 24), 'Z', '+00:00'), ${zone})`;
  };
  return byScripts(
    (script, zone) => {
      const session = `SET NAMES utf8mb4, time_zone = '${zone === "UTC" ? "+00:00" : "+09:00"}';`;
      return execute("mariadb", args, `${session}\n${script}`, zone, tabRows);
    },
    ({ columns, path, missing, delimiter = "," }) => `
      CREATE OR REPLACE TABLE data (${columns.map(([name, kind]) => `${quote(name, "`")} ${types[kind] ?? "TEXT"} NULL`)})
        CHARACTER SET utf8mb4;
      LOAD DATA LOCAL INFILE '${path}' INTO TABLE data CHARACTER SET utf8mb4
        FIELDS TERMINATED BY '${delimiter}' OPTIONALLY ENCLOSED BY '"' ESCAPED BY '' IGNORE 1 LINES
        (${columns.map((_, place) => `@cell${place}`)})
        SET ${columns.map(([name, kind], place) => {
          const cell = `@cell${place}`;
          return `${quote(name, "`")} = ${types[kind] ? typed(`NULLIF(${cell}, '${missing}')`, kind) : cell}`;
        })};`,
  );
}

/** One process for each zone, since Spark is slow to start. */
function python(loader: string): Engine["run"] {
  const script = fileURLToPath(new URL("load.py", import.meta.url));
  return (jobs) => {
    const outcomes = new Map<Job, Outcome[]>();
    for (const zone of new Set(jobs.map((job) => job.zone))) {
      const some = jobs.filter((job) => job.zone === zone);
      const input = JSON.stringify(
        some.map(({ file, sources }) => [file.path, file.delimiter ?? ",", sources]),
      );
      const results = execute("python3", [script, loader], input, zone, (out) =>
        JSON.parse(out.trimEnd().split("\n").at(-1) ?? ""),
      );
      if (typeof results === "string") throw new Error(results);
      for (const [place, job] of some.entries()) outcomes.set(job, results[place] as Outcome[]);
    }
    return jobs.map((job) => outcomes.get(job) ?? []);
  };
}

function javascript(dynamicTyping: boolean): Engine["run"] {
  const script = `
    const [rows, sources] = JSON.parse(fs.readFileSync(0, "utf8"), (key, value) => value?.date ? new Date(value.date) : value);
    const run = (source) => import("data:text/javascript," + encodeURIComponent(source)).then(({ predict }) => rows.map(predict));
    Promise.all(sources.map((source) => run(source).catch(String))).then((all) => console.log(JSON.stringify(all)));`;
  const flatten = (answer: unknown): unknown[] =>
    typeof answer === "object" ? Object.values(answer ?? {}).flatMap(flatten) : [answer];
  return (jobs) =>
    jobs.map(({ file, zone, sources }) => {
      const rows = Papa.parse<object>(file.text, {
        header: true,
        skipEmptyLines: true,
        dynamicTyping,
      }).data.map((row) =>
        Object.fromEntries(
          Object.entries(row).map(([name, cell]) => [name, cell instanceof Date ? { date: +cell } : cell]),
        ),
      );
      const outcomes = execute("node", ["-e", script], JSON.stringify([rows, sources]), zone, JSON.parse);
      if (typeof outcomes === "string") throw new Error(outcomes);
      return outcomes.map((answers) => (Array.isArray(answers) ? answers.map(flatten) : answers));
    });
}

const PG_TYPES = {
  integer: "integer",
  number: "real",
  boolean: "boolean",
  day: "date",
  time: "timestamp",
  instant: "timestamptz",
  clock: "time",
};
const MY_TYPES = {
  integer: "INT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  day: "DATE",
  time: "DATETIME",
  clock: "TIME",
};

export const ENGINES: Engine[] = [
  { name: "sqlite3 .import, plain SQL", format: "sql", run: sqlite },
  { name: "sqlite3 .import", format: "sql", dialect: "sqlite", run: sqlite },
  { name: "DuckDB's read_csv, plain SQL", format: "sql", run: duckdb },
  { name: "DuckDB's read_csv", format: "sql", dialect: "duckdb", run: duckdb },
  { name: "PostgreSQL, as text", format: "sql", dialect: "postgres", run: postgres({}) },
  { name: "PostgreSQL, typed", format: "sql", dialect: "postgres", run: postgres(PG_TYPES) },
  { name: "PostgreSQL, in Turkish", format: "sql", dialect: "postgres", run: postgres({}, "turkish") },
  { name: "MariaDB, as text", format: "sql", dialect: "mysql", run: mariadb({}) },
  {
    name: "MariaDB, with DATETIME",
    format: "sql",
    dialect: "mysql",
    run: mariadb({ ...MY_TYPES, instant: "DATETIME(3)" }),
  },
  {
    name: "MariaDB, with TIMESTAMP",
    format: "sql",
    dialect: "mysql",
    run: mariadb({ ...MY_TYPES, instant: "TIMESTAMP(3)" }),
  },
  { name: "Spark, inferring types", format: "sql", dialect: "spark", run: python("spark") },
  { name: "pandas", format: "python", run: python("pandas") },
  { name: "pandas, a frame at once", format: "python", run: python("pandas-frame") },
  { name: "pandas, with nullable types and dates", format: "python", run: python("pandas-typed") },
  { name: "csv.DictReader", format: "python", run: python("csv") },
  { name: "JavaScript, on text", format: "js", run: javascript(false) },
  { name: "JavaScript, on numbers, booleans and dates", format: "js", run: javascript(true) },
];
