// Formulas, a filter and counts make a table of their own, which is then prepared as a file of those rows would be.
import { rememberLast } from "../../core/remembered.ts";
import type { Dataset, Framing } from "../../table/dataset.ts";
import { findColumn, matchName } from "../../table/find-column.ts";
import { filterOf, withFormulas } from "../../table/formula/derive.ts";
import { inputNamesOf } from "../../table/formula/inputs.ts";
import { type Guard, warningOf } from "../../table/infer/guards/guards.ts";
import { leftOutByDefault } from "../../table/infer/left-out.ts";
import { likelyTarget } from "../../table/infer/likely-target.ts";
import type { Column, Table } from "../../table/table.ts";
import { takeRows } from "../../table/take-rows.ts";
import { checkedWeights } from "../../table/weights.ts";
import { columnWarnings, countOf, quoted } from "../../table/wording.ts";
import { checkedDirections, checkLogarithms } from "./framing-checks.ts";
import { type Prepared, type Preparer, preparer } from "./problem.ts";
import { checkEnough, countsOf, rowsInUse } from "./rows-in-use.ts";
import type { OpenProblem } from "./settings.ts";
import type { TestFile } from "./test-file.ts";

/** As `preparer`, for any problem. Rows keep the numbers that they have in the file. */
export function framedPreparer(file: Table, fileName?: string, testFile?: TestFile): Preparer {
  const derived = rememberLast(({ derive }: Pick<OpenProblem, "derive">) => withFormulas(file, derive));
  const chosen = rememberLast(
    (choice: Pick<OpenProblem, "derive" | "where" | "count"> & { dropped: string[] }) => {
      const { derive, where, count, dropped } = choice;
      const table = derived({ derive });
      const filter = where?.trim() ? filterOf(table, where) : undefined;
      const counts = count === undefined ? undefined : findColumn(table, count);
      const inUse = rowsInUse(table, filter, counts);
      checkEnough(inUse, counts);
      const test = testFile?.framedLike(table, filter, count);
      const taken = takeRows(without(table, dropped), inUse.rows);
      return { ...inUse, test, prepare: preparer(taken, fileName, test?.taken) };
    },
  );

  return rememberLast((asked: OpenProblem): Prepared => {
    const { derive, where, weight, splitBy, logTarget } = asked;
    const table = derived({ derive });
    const named = (names: (string | undefined)[]): string[] =>
      names.flatMap((name) => (name === undefined ? [] : findColumn(table, name).name));
    const { counts, advice } = countsOf(file, table, asked);
    const count = counts?.name;
    const likely = targetsOf(without(file, [count]), fileName, asked);
    const target = findColumn(table, likely.columns[0]);
    const [include, exclude] = [named(asked.include ?? []), named(asked.exclude ?? [])];
    const roles = named([target.name, weight, splitBy?.column]);

    const group = splitBy?.kind === "group" ? splitBy.column : undefined;
    const leftOut = leftOutByFraming(table, target, Boolean(where ?? count));
    for (const name of [...include, ...exclude, ...named([weight, group]), target.name, count ?? ""])
      leftOut.delete(name);
    // Once repeated, a row's number would pass for a patient's.
    const numbers = count === undefined ? [] : [...leftOutByDefault(file).keys()];
    const dropped = [count ?? [], numbers.filter((name) => ![...include, ...roles].includes(name))].flat();
    const { kept, rows, test, warnings, prepare } = chosen({ derive, where, count, dropped });
    // A bad weight is reported here, where its row has its own number.
    if (weight !== undefined && (where ?? count))
      checkedWeights(findColumn(table, weight), labelled(target, rows));

    const isKept = (name: string): boolean => !dropped.includes(name);
    const prepared = prepare({
      ...asked,
      target: target.name,
      task: asked.task ?? (logTarget && "values" in target ? "regression" : undefined),
      include: include.filter(isKept),
      exclude: [...exclude, ...leftOut.keys()].filter(isKept),
    });
    const inFile = (taken: Int32Array, among = rows): Int32Array => taken.map((row) => among[row]);
    const tableRows = inFile(prepared.tableRows);
    if (logTarget) checkLogarithms(prepared.data.target, tableRows);
    const { monotone, idle } = checkedDirections(asked.monotone, table, prepared.data);
    const framing: Framing = {
      ...(where?.trim() && { where }),
      ...(count !== undefined && { count }),
      ...(logTarget && { logTarget }),
      ...(monotone && { monotone }),
    };
    const guards = counts && asked.count === undefined ? [countsGuard(counts, kept.length, rows.length)] : [];
    const noteOn = (column: Column): (string | false | undefined)[] => [
      leftOut.has(column.name) && `left out as ${leftOut.get(column.name)}. Include it to use it.`,
      undefinedNote(column, kept),
      column === counts &&
        include.includes(column.name) &&
        "holds the counts, so it cannot be included as a feature.",
      idle.includes(column.name) && "is not among the features, so its direction had no effect.",
    ];
    const notes = table.columns.flatMap((column) =>
      noteOn(column).flatMap((note) => (note ? [[column.name, note] as const] : [])),
    );
    return {
      ...prepared,
      table,
      testFile: test?.whole,
      tableRows,
      testTableRows: inFile(prepared.testTableRows, test?.rows),
      problem: { ...prepared.problem, task: asked.task, include: asked.include, exclude: asked.exclude },
      guess: likely.isSure ? undefined : likely,
      data: framed(prepared.data, framing),
      train: framed(prepared.train, framing),
      test: framed(prepared.test, framing),
      framed: {
        rows: kept,
        leftOut: count === undefined ? leftOut : new Map(leftOut).set(count, "the counts"),
      },
      guards: [...guards, ...prepared.guards],
      warnings: [
        ...warnings,
        ...guards.map(warningOf),
        ...(advice ? [advice] : []),
        ...columnWarnings(notes),
        ...prepared.warnings,
      ],
    };
  });
}

/** Adding a formula must not change the guess, so it is made among the file's own columns. */
export function targetsOf(
  file: Table,
  fileName: string | undefined,
  { target, weight }: Partial<OpenProblem>,
) {
  if (target !== undefined) return { columns: [target], isSure: true };
  const names = file.columns.map(({ name }) => name);
  return likelyTarget(file, fileName, weight && matchName(names, weight));
}

export function without(table: Table, names: (string | undefined)[]): Table {
  const columns = table.columns.filter(({ name }) => !names.includes(name));
  return columns.length === table.columns.length ? table : { ...table, columns };
}

/** What gives a target away through a formula, and the identifiers that only the whole table shows to be such. */
export function leftOutByFraming(table: Table, target: Column, takesRows: boolean): Map<string, string> {
  const leftOut = new Map<string, string>();
  const sources = [target.name, ...inputNamesOf(target)];
  for (const column of table.columns.filter((each) => each !== target)) {
    if (sources.includes(column.name)) leftOut.set(column.name, "part of the target's formula");
    else if (inputNamesOf(column).some((name) => sources.includes(name)))
      leftOut.set(column.name, "a formula that gives the target away");
  }
  for (const [name, reason] of takesRows ? leftOutByDefault(table) : [])
    if (reason.startsWith("an identifier") && name !== target.name) leftOut.set(name, reason);
  return leftOut;
}

function labelled(target: Column, rows: Int32Array): Int32Array {
  return rows.filter((row) =>
    "values" in target ? Number.isFinite(target.values[row]) : target.codes[row] >= 0,
  );
}

/** Directions are about the positive class's rate, so the trees show it. */
function framed(data: Dataset, framing: Framing): Dataset {
  const { target } = data;
  const shown = framing.monotone && target.task === "classification" && { positive: target.goal?.positive };
  return { ...data, target: { ...target, ...shown, framing } };
}

function countsGuard({ name }: Column, lines: number, rows: number): Guard {
  const text = `${quoted(name)} holds counts, so the table's ${countOf(lines, "row")} stand for ${countOf(rows, "row")}.`;
  return { kind: "counts", column: name, reason: "the counts", text };
}

/** On the values that a column's formula could not compute among some rows, if there are any. */
export function undefinedNote({ isUndefined }: Column, rows: Int32Array): string | undefined {
  const count = isUndefined ? rows.filter((row) => isUndefined[row]).length : 0;
  if (count === 0) return undefined;
  return `a division by zero, or a logarithm of zero or less, gave a missing value in ${countOf(count, "row")}.`;
}
