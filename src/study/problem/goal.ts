import { InputError } from "../../core/input-error.ts";
import { sum } from "../../core/sum.ts";
import type { ClassTarget } from "../../table/dataset.ts";
import { allRows, type Goal, type Target } from "../../table/dataset.ts";
import { matchName } from "../../table/find-column.ts";
import { LARGEST_FACTOR } from "../../table/weights.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { countClasses } from "../../tree/assemble.ts";
import { type GoalOptions, ranks } from "./goal-options.ts";
import type { OpenProblem } from "./settings.ts";

/** A class is rare below this part of an even share: under 20% of the rows, where there are two classes. */
const RARE = 0.4;
/** Past this, a cheap row would be lost in the rounding of the costly ones. */
const WIDEST_RATIO = 1e9;
const FEWEST_ROWS_TO_BALANCE = 10;

/**
 * The goal that every shell starts with: accuracy would give trees that never find a rare class, so one makes the costs
 * balanced. The result says `goal: "accuracy"` just where saying nothing would mean otherwise.
 */
export function settleGoal(target: Target, options: GoalOptions): GoalOptions {
  const { goal, costs, minRecall, flagShare } = options;
  const [first, second] = [
    (goal === "accuracy" || (goal && costs)) && `The goal "${goal}"`,
    minRecall && "A recall to reach",
    flagShare && "A share to flag",
    costs && "Costs",
  ].filter((name) => typeof name === "string");
  if (second) throw new InputError(`${first} cannot go with ${second.toLowerCase()}. Give one or the other.`);
  if (costs !== undefined || ranks(options)) return {};
  if (!needsBalance(target)) return { goal: undefined };
  return goal === undefined ? { costs: "balanced" } : {};
}

/** Among many classes, one with a handful of rows is likelier a slip than an event, and must not weigh as much as the rest. */
function needsBalance(target: Target): boolean {
  if (target.task === "regression") return false;
  const rare = rareClassOf(target);
  if (!rare || target.classes.length === 2) return rare !== undefined;
  const label = target.classes.indexOf(rare.label);
  return target.labels.filter((other) => other === label).length >= FEWEST_ROWS_TO_BALANCE;
}

/** What the options add to the target. Throws an `InputError` that names whatever in the options cannot be. */
export function aimsOf(
  target: Target,
  options: GoalOptions & Pick<OpenProblem, "minLeaf">,
): Pick<ClassTarget, "goal" | "positive"> {
  const { costs, positive, minRecall, flagShare, minLeaf } = options;
  const hasGoal = costs !== undefined || ranks(options);
  if (target.task === "regression") {
    if (!hasGoal && positive === undefined) return {};
    throw new InputError(
      `Costs, ranking, recall and a positive class are about classes, but ${quoted(target.schema.name)} is being predicted as a number. Remove them, or set the task to classification.`,
    );
  }
  const goal: Goal = {
    positive: positive === undefined ? rarestClass(target).label : classNamed(positive, target),
    costs: costs === undefined || costs === "balanced" ? costs : checkedCosts(costs, target),
    ...(ranks(options) && { ranks: true, minRecall, flagShare, minLeaf }),
  };
  // Costs among many classes single none out.
  const isAboutPositive = positive !== undefined || goal.ranks || (hasGoal && target.classes.length === 2);
  return { goal, ...(isAboutPositive && { positive: goal.positive }) };
}

export interface ClassShare {
  label: string;
  share: number;
}

export function rareClassOf(target: ClassTarget): ClassShare | undefined {
  const rarest = rarestClass(target);
  return rarest.share < RARE / target.classes.length ? rarest : undefined;
}

/** Of equally rare classes the last, which is "yes" beside "no", and 1 beside 0. */
function rarestClass(target: ClassTarget): ClassShare {
  const counts = countClasses(target, allRows(target.labels.length));
  const fewest = Math.min(...counts.filter(Boolean));
  return { label: target.classes[counts.lastIndexOf(fewest)], share: fewest / sum(counts) };
}

function checkedCosts(costs: Record<string, number>, target: ClassTarget): Map<string, number> {
  const entries = Object.entries(costs).map(([label, cost]): [string, number] => {
    if (Number.isFinite(cost) && cost > 0) return [classNamed(label, target), cost];
    throw new InputError(`The cost of ${quoted(label)} must be a positive number, not "${cost}".`);
  });
  const all = target.classes.map((label) => entries.findLast(([name]) => name === label)?.[1] ?? 1);
  if (Math.max(...all) / Math.min(...all) > WIDEST_RATIO) {
    throw new InputError("No cost may be over a billion times another. Bring the costs closer together.");
  }
  if (Math.max(...all) > LARGEST_FACTOR)
    throw new InputError("The costs are too large. Only their ratios matter.");
  return new Map(entries);
}

function classNamed(wanted: string, { classes, schema }: ClassTarget): string {
  const label = matchName(classes, wanted);
  if (label !== undefined) return label;
  throw new InputError(
    `${quoted(schema.name)} has no class ${quoted(wanted)}. It has ${quotedList(classes, 12)}.`,
  );
}
