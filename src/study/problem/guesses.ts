import { quoted, quotedList } from "../../table/wording.ts";
import { describeRareClass } from "../wording.ts";
import type { Study } from "./problem.ts";
import type { OpenProblem } from "./settings.ts";
import type { Spelling } from "./spelling.ts";

/** What became of the target and the goal that were `asked` for, or left open, where the user may not expect it. */
export function describeGuesses(
  asked: Partial<OpenProblem>,
  study: Study,
  columns: { name: string }[],
  spell: Spelling,
): string[] {
  const { problem, task, rareClass, guess } = study;
  const notes: string[] = [];
  const last = columns.findLast(
    ({ name }) =>
      ![problem.weight, study.count].includes(name) && !study.formulas.some((each) => each.name === name),
  );
  if (asked.target === undefined && (guess || problem.target !== last?.name)) {
    const rivals = guess?.columns[1] ? `, ahead of ${quotedList(guess.columns.slice(1))}` : "";
    if (guess?.passedOver) notes.push(guess.passedOver);
    notes.push(`The target was guessed to be ${quoted(problem.target)}${rivals}. Name the target to choose.`);
  }
  if (rareClass && problem.costs === "balanced" && asked.costs === undefined) {
    notes.push(
      `${describeRareClass(rareClass, problem.weight)}, so the classes are treated alike. For plain accuracy, use ${spell("goal", "accuracy")}.`,
    );
  }
  if (problem.monotone && study.positive !== undefined && asked.positive === undefined)
    notes.push(
      `The directions are for the rate of ${quoted(study.positive)}, the rarest class. Use ${spell("positive")} to choose another.`,
    );
  if (task === "regression" && asked.goal !== undefined)
    notes.push(
      `${spell("goal", asked.goal)} had no effect: ${quoted(problem.target)} is being predicted as a number.`,
    );
  return notes;
}
