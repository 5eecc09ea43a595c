// A report goes to people who may not see the table, or the machine that it was on.

import type { Recipe } from "../../export/command.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import { checkOverrides } from "../../table/readers/options.ts";
import { isMissingAmongNumbers } from "../../table/values/missing.ts";
import { quoted } from "../../table/wording.ts";
import { neededColumns } from "../../tree/ensemble.ts";
import { shareable } from "../../tree/shareable.ts";

const WITHHELD = '"…"';
const DELIMITERS = [",", ";", "|"].map(quoted);
const ABOUT_COLUMNS = /(?:^|: )Columns? (".*?"(?: and \d+ more)?): /;

/** The warnings that bear on the tree, quoting nothing but names, and what the tree itself tells. */
export function publicWarnings({ study, tree: whole, leftOut, sheet }: ReportFacts): string[] {
  const tree = shareable(whole);
  const shown = [tree.target, ...neededColumns(tree)];
  const used = [...shown, ...shown.flatMap(({ inputs = [] }) => inputs)];
  const subjects = [...used.map(({ name }) => name), study.problem.weight ?? []].flat().map(quoted);
  const bearsOnTree = (warning: string): boolean => {
    const columns = ABOUT_COLUMNS.exec(warning)?.[1];
    return !columns || columns.endsWith(" more") || subjects.some((name) => columns.includes(name));
  };
  const known = [
    ...[...study.features.map(({ name }) => name), ...leftOut.values(), sheet ?? [], study.testFile ?? []],
    ...[tree.classes, ...used.flatMap(({ levels = [], units = [] }) => [levels, units])],
  ].flat();
  const quotable = new Set([...subjects, ...known.map(quoted)]);
  return study.warnings.filter(bearsOnTree).map((warning) => withoutCells(warning, quotable));
}

/** A cell may hold quotation marks of its own, so all goes from the first mark that is not accounted for to the last. */
function withoutCells(warning: string, quotable: Set<string>): string {
  const stockWords =
    warning.match(/"[^"]+"/g)?.filter((text) => isMissingAmongNumbers(text.slice(1, -1))) ?? [];
  const rest = [...quotable, ...stockWords, ...DELIMITERS].reduce(
    (text, quotation) => text.replaceAll(quotation, " ".repeat(quotation.length)),
    warning,
  );
  if (!rest.includes('"')) return warning;
  const masked = warning.slice(0, rest.indexOf('"')) + WITHHELD + warning.slice(rest.lastIndexOf('"') + 1);
  const [fact, ...advice] = masked
    .replace(`: ${WITHHELD}.`, ".")
    .replace(`such as ${WITHHELD} on line`, "such as the one on line")
    .replace(`${WITHHELD} on line`, "a cell on line")
    .split(/(?<=\.) (?=[A-Z])/);
  return [fact, ...advice.filter((sentence) => !sentence.includes(WITHHELD))].join(" ");
}

/** The last part of a path or a URL. */
export function fileNameOf(path: string): string {
  return (/^https?:/i.test(path) ? path.replace(/[?#].*/, "") : path).replace(/^.*[/\\]/s, "");
}

/** The recipe for someone who has its files in one folder. The order of a column that is left out decides nothing. */
export function publicRecipe(
  { file, test, model, about, read, ...rest }: Recipe,
  { leftOut }: ReportFacts,
): Recipe {
  const unused = new Set([...leftOut.values()].flat());
  const isNamesake = test !== undefined && test !== file && fileNameOf(test) === fileNameOf(file);
  return {
    ...rest,
    file: fileNameOf(file),
    test: test && (isNamesake ? "test/" : "") + fileNameOf(test),
    model: model && fileNameOf(model),
    about: fileNameOf(about),
    read: { ...read, orders: checkOverrides(read ?? {}).orders?.filter(([name]) => !unused.has(name)) },
  };
}
