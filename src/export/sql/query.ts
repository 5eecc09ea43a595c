import { namesOfLeaves } from "../../tree/names.ts";
import { simplify } from "../../tree/simplify.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { expressionsFor, inputsOf } from "../expressions.ts";
import { type BranchTest, type DecisionList, decisionListOf, detailsOfLeaves, preamble } from "../outline.ts";
import { namesApart, probabilityName } from "../predictions.ts";
import { writtenAnswer } from "./answers.ts";
import type { DialectRules } from "./dialect.ts";
import { DIALECTS, type SqlDialect } from "./dialects.ts";
import { addFormulas } from "./formulas.ts";
import { around, caseOf, choice, type Lines, type Selected, select } from "./lines.ts";
import { PORTABLE } from "./portable.ts";
import { readingOf, type SqlReading, syntaxOf } from "./reading.ts";
import { sourceOf } from "./source.ts";
import { SqlSteps } from "./steps.ts";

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
  const plain = !id && !details && keep.length === 0 && !namesOfLeaves(tree) ? singleSelect(tree) : undefined;
  const comment = [...preamble(given, "NULL"), `For ${dialect.label}.`].map((line) => `-- ${line}`);
  return `${[...comment, ...(plain ?? steppedQuery(tree, dialect, keep, details))].join("\n")}\n`;
}

const hasWrittenTarget = ({ task, target }: Tree): boolean =>
  task === "regression" && (target.type === "date" || target.clock !== undefined);

/** One expression that can be pasted anywhere, if each test can read its column by itself. */
function singleSelect(tree: Tree): Lines | undefined {
  const syntax = syntaxOf(PORTABLE);
  const inputs = inputsOf(tree, syntax);
  if (inputs.some(({ formula }) => formula)) return undefined;
  const steps = new SqlSteps();
  const readings = new Map(inputs.map((input) => [input, readingOf(input, PORTABLE, steps.chain(""))]));
  if (steps.count > 0 || hasWrittenTarget(tree) || inputs.some(({ schema }) => schema.header))
    return undefined;

  // Only CASE promises not to cast a cell that is missing.
  const ifPresent = ({ isMissing }: SqlReading, result: string): string =>
    choice(isMissing ? [[isMissing, "NULL"]] : [], result);
  const { test, prediction } = expressionsFor(syntax, inputs, (input) => {
    const reading = readings.get(input) as SqlReading;
    return ifPresent(reading, reading.value);
  });
  const type = PORTABLE.types[tree.task === "regression" ? "number" : "text"];
  const checks = [...readings.values()].flatMap((reading) =>
    reading.faults.flatMap(([fault, stop]) => [
      `WHEN ${ifPresent(reading, fault)}`,
      `  THEN CAST(${stop} AS ${type})`,
    ]),
  );
  return select([["prediction", decision(decisionListOf(tree), test, prediction, checks)]], ["FROM data"]);
}

/** Reads each column once, finds the leaf, and says what is known about it. */
function steppedQuery(tree: Tree, dialect: DialectRules, keep: readonly string[], details?: boolean): Lines {
  const syntax = syntaxOf(dialect);
  const inputs = inputsOf(tree, syntax);
  const steps = new SqlSteps();
  const keys = keep.map(
    (column, place) => steps.chain(`_${place + 1}`)({ key: `data.${dialect.name(column)}` }).key,
  );
  const inFile = inputs.filter(({ formula }) => !formula);
  for (const input of inFile) {
    // An input's name is "x" and this suffix.
    const step = steps.chain(input.name.slice(1));
    const { isMissing, faults, value } = readingOf(input, dialect, step);
    const type = dialect.types[input.keys ? "text" : "number"];
    const whens = faults.flatMap(([fault, outcome]) => [
      `WHEN ${fault}`,
      `  THEN CAST(${outcome} AS ${type})`,
    ]);
    step({ x: caseOf(isMissing ? [`WHEN ${isMissing} THEN NULL`, ...whens] : whens, value) });
  }
  addFormulas(inputs, steps, dialect, syntax);
  const readingSteps = steps.count;

  const step = steps.chain("", readingSteps);
  const { test, prediction } = expressionsFor(syntax, inputs);
  const isComputed = hasWrittenTarget(tree) && tree.nodes.some(({ linear }) => linear);
  const answerOf = (leaf: TreeNode): string => prediction(leaf, isComputed ? undefined : tree.target);
  const segments = namesOfLeaves(tree);
  const leaves = details || segments ? detailsOfLeaves(tree) : undefined;
  let answer = decision(
    decisionListOf(tree),
    test,
    leaves ? (node) => String(leaves.get(node)?.number) : answerOf,
  );
  if (leaves) {
    const whens = Array.from(leaves, ([node, { number }]) => `WHEN ${number} THEN ${answerOf(node)}`);
    answer = caseOf(whens, undefined, step({ leaf: answer }).leaf);
  }
  if (isComputed) answer = [writtenAnswer(step({ answer }).answer, tree.target, dialect, step)];

  const labels = details ? tree.classes : [];
  const own = [
    "prediction",
    ...(details ? ["leaf", ...fittingNames(labels, dialect)] : []),
    ...(segments ? ["segment"] : []),
  ];
  const names = namesApart([...own, ...keep]).map(dialect.name);
  const whens = labels.map((): Lines => []);
  for (const { number, shares } of (details && leaves?.values()) || []) {
    for (const [label, share] of shares) whens[label].push(`WHEN ${number} THEN ${dialect.number(share)}`);
  }
  const columns: Selected[] = [
    ...keys.map((key, place): Selected => [names[own.length + place], [key]]),
    ["prediction", answer],
    ...(details ? [["leaf"] satisfies Selected] : []),
    ...whens.map((cases, label): Selected => [names[2 + label], caseOf(cases, dialect.number(0), "leaf")]),
  ];
  const named = segments?.flatMap((name, place) =>
    name ? `WHEN ${place + 1} THEN ${dialect.text(name)}` : [],
  );
  if (named) columns.push(["segment", caseOf(named, undefined, "leaf")]);
  // A fence also keeps a filter from reaching the table, so a short chain goes without.
  const fenced = isComputed ? steps.count : readingSteps > 2 ? readingSteps : 0;
  const source = sourceOf(
    inFile.map(({ schema }) => schema),
    dialect,
  );
  return steps.query(columns, source, dialect.fence, fenced);
}

/** `p(CLASS)` for each class. One that the database would cut short has the class's number too, which keeps it apart. */
function fittingNames(classes: string[], { longestName = Infinity }: DialectRules): string[] {
  const fits = (name: string): boolean => new TextEncoder().encode(name).length <= longestName;
  return classes.map((label, place) => {
    const kept = [...label.slice(0, longestName)];
    let name = probabilityName(label);
    for (; !fits(name); kept.pop()) name = probabilityName(`${place + 1}: ${kept.join("")}…`);
    return name;
  });
}

function decision(
  { cases, otherwise }: DecisionList,
  test: (guard: BranchTest) => string,
  answer: (leaf: TreeNode) => string,
  checks: Lines = [],
): Lines {
  const whens = cases.flatMap(({ guard, outcome }) =>
    around(`WHEN ${test(guard)} THEN `, decision(outcome, test, answer)),
  );
  return caseOf([...checks, ...whens], answer(otherwise));
}
