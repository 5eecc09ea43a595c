import { simplify } from "../../tree/simplify.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { expressionsFor, inputsOf } from "../expressions.ts";
import { type DecisionList, decisionListOf, detailsOfLeaves, type Guard, preamble } from "../outline.ts";
import { namesApart, probabilityName } from "../predictions.ts";
import type { DialectRules } from "./dialect.ts";
import { DIALECTS, type SqlDialect } from "./dialects.ts";
import { around, caseOf, type Lines, type Selected, select } from "./lines.ts";
import { PORTABLE } from "./portable.ts";
import { readingOf, type SqlReading, syntaxOf } from "./reading.ts";

export interface SqlOptions {
  /** Without it, the query runs on SQLite and DuckDB. */
  dialect?: SqlDialect;
  /** Also gives the leaf's number and each class's probability. */
  details?: boolean;
  /** Columns of the table to give back beside the prediction, such as its key. */
  keep?: readonly string[];
}

/** A query over a table or view named `data`. */
export function toSql(given: Tree, { dialect: id, details, keep = [] }: SqlOptions = {}): string {
  const tree = details ? given : simplify(given);
  const dialect = id ? DIALECTS[id] : PORTABLE;
  const isPlain = !id && !details && keep.length === 0;
  const hint = isPlain ? " Export it for one dialect to get a query that reads each column only once." : "";
  const comment = [...preamble(given, "NULL"), `For ${dialect.label}.${hint}`].map((line) => `-- ${line}`);
  return `${[...comment, ...(isPlain ? plainQuery(tree) : layeredQuery(tree, dialect, keep, details))].join("\n")}\n`;
}

/** One `SELECT`, which has to read a column again in each test. */
function plainQuery(tree: Tree): Lines {
  const syntax = syntaxOf(PORTABLE);
  const inputs = inputsOf(tree, syntax);
  // Only CASE promises not to cast a cell that is missing.
  const ifPresent = ({ isMissing }: SqlReading, result: string): string =>
    isMissing ? `CASE WHEN ${isMissing} THEN NULL ELSE ${result} END` : result;
  const { test, prediction } = expressionsFor(syntax, inputs, (input) => {
    const reading = readingOf(input, PORTABLE);
    return ifPresent(reading, reading.value);
  });
  const type = PORTABLE.types[tree.task === "regression" ? "number" : "text"];
  const checks = inputs.flatMap((input) => {
    const reading = readingOf(input, PORTABLE);
    const { check } = reading;
    return check
      ? [`WHEN NOT (${ifPresent(reading, check.isValid)})`, `  THEN CAST(${check.failure} AS ${type})`]
      : [];
  });
  return select([["prediction", decision(decisionListOf(tree), test, prediction, checks)]]);
}

/** From the inside out: read each column once, find the leaf, and say what is known about it. */
function layeredQuery(tree: Tree, dialect: DialectRules, keep: readonly string[], details?: boolean): Lines {
  const syntax = syntaxOf(dialect);
  const inputs = inputsOf(tree, syntax);
  const { test, prediction } = expressionsFor(syntax, inputs);
  const carried = keep.map(
    (column, place): Selected => [`key_${place + 1}`, [`data.${dialect.name(column)}`]],
  );
  const values = inputs.map((input): Selected => {
    const { isMissing, value, check } = readingOf(input, dialect);
    if (!check) return [input.name, [value]];
    const ifMissing = isMissing ? [`WHEN ${isMissing} THEN NULL`] : [];
    const failure = `CAST(${check.failure} AS ${dialect.types[input.keys ? "text" : "number"]})`;
    return [input.name, caseOf([...ifMissing, `WHEN ${check.isValid}`, `  THEN ${value}`], failure)];
  });
  const rows = carried.length + values.length > 0 ? select([...carried, ...values]) : undefined;

  const own = details ? ["prediction", "leaf", ...tree.classes.map(probabilityName)] : ["prediction"];
  const keys = namesApart([...own, ...keep])
    .slice(own.length)
    .map((name, place): Selected => [dialect.name(name), [carried[place][0]]]);
  if (!details)
    return select([...keys, ["prediction", decision(decisionListOf(tree), test, prediction)]], rows);

  const leaves = detailsOfLeaves(tree);
  const predictions = [...leaves].map(([node, { number }]) => `WHEN ${number} THEN ${prediction(node)}`);
  const whens = tree.classes.map((): Lines => []);
  for (const { number, shares } of leaves.values()) {
    for (const [label, share] of shares) whens[label].push(`WHEN ${number} THEN ${dialect.number(share)}`);
  }
  const probabilities = tree.classes.map(
    (name, label): Selected => [
      dialect.name(probabilityName(name)),
      caseOf(whens[label], dialect.number(0), "leaf"),
    ],
  );
  const leaf = decision(decisionListOf(tree), test, (node) => String(leaves.get(node)?.number));
  return select(
    [...keys, ["prediction", caseOf(predictions, undefined, "leaf")], ["leaf"], ...probabilities],
    select([...[...carried, ...values].map(([name]): Selected => [name]), ["leaf", leaf]], rows),
  );
}

function decision(
  { cases, otherwise }: DecisionList,
  test: (guard: Guard) => string,
  answer: (leaf: TreeNode) => string,
  checks: Lines = [],
): Lines {
  const whens = cases.flatMap(({ guard, outcome }) =>
    around(`WHEN ${test(guard)} THEN `, decision(outcome, test, answer)),
  );
  return caseOf([...checks, ...whens], answer(otherwise));
}
