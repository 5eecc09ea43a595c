import { InputError } from "../../core/input-error.ts";
import { sum } from "../../core/sum.ts";
import type { ClassTarget } from "../../table/dataset.ts";
import { allRows, type Goal, type Target } from "../../table/dataset.ts";
import { matchName } from "../../table/find-column.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { countClasses } from "../../tree/assemble.ts";
import { LARGEST_FACTOR } from "../../tree/counts.ts";

/** What a classifier is for. With none of these, it is to be right most often. */
export interface GoalOptions {
  /** What it costs to get a row of each class wrong; other classes cost 1. `"balanced"` treats the classes alike. */
  costs?: Record<string, number> | "balanced";
  /** The class that recall and precision are about. By default the rarest. */
  positive?: string;
  /** Finds, by validation inside the training rows, the cost at which this share of the positive class is caught. */
  minRecall?: number;
}

/** A class is rare below this part of an even share: under 20% of the rows, where there are two classes. */
const RARE = 0.4;
/** Past this, a cheap row would be lost in the rounding of the dear ones. */
const WIDEST_RATIO = 1e6;

export const NO_GOAL: GoalOptions = { costs: undefined, positive: undefined, minRecall: undefined };

/** What the options add to the target. Throws an `InputError` that names whatever in the options cannot be. */
export function aimsOf(
  target: Target,
  { costs, positive, minRecall }: GoalOptions,
): Pick<ClassTarget, "goal" | "positive"> {
  const hasGoal = costs !== undefined || minRecall !== undefined;
  if (target.task === "regression") {
    if (!hasGoal && positive === undefined) return {};
    throw new InputError(
      `Costs, recall and a positive class are about classes, but ${quoted(target.schema.name)} is being predicted as a number. Remove them, or set the task to classification.`,
    );
  }
  if (costs !== undefined && minRecall !== undefined) {
    throw new InputError("A recall to reach decides the costs by itself. Give one or the other.");
  }
  if (minRecall !== undefined && !(typeof minRecall === "number" && minRecall > 0 && minRecall <= 1)) {
    throw new InputError(
      `The recall to reach must be a share above 0 and up to 1, such as 0.9, not "${minRecall}".`,
    );
  }
  const goal: Goal = {
    positive: positive === undefined ? rarestClass(target).label : classNamed(String(positive), target),
    costs: costs === undefined || costs === "balanced" ? costs : checkedCosts(costs, target),
    minRecall,
  };
  // Costs among many classes single none out.
  const isAboutPositive =
    positive !== undefined || minRecall !== undefined || (hasGoal && target.classes.length === 2);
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

/** From items such as "bad=5", or the one word "balanced", as flags, links and attributes spell them. */
export function readCosts(items: string[]): GoalOptions["costs"] {
  if (items.length === 0) return undefined;
  if (items.length === 1 && items[0] === "balanced") return "balanced";
  const entries = items.map((item) => {
    const [, label = item, cost = ""] = /^(.*)=(.*)$/s.exec(item) ?? [];
    // What is no number is kept as it was typed, for `aimsOf` to quote.
    return [label, Number(cost) || cost];
  });
  return Object.fromEntries(entries);
}

export function writeCosts(costs: GoalOptions["costs"] = {}): string[] {
  return costs === "balanced" ? [costs] : Object.entries(costs).map((entry) => entry.join("="));
}

function checkedCosts(costs: Record<string, number>, target: ClassTarget): Map<string, number> {
  if (typeof costs !== "object" || costs === null || Array.isArray(costs) || costs instanceof Map) {
    throw new InputError(`The costs must be "balanced", or an object such as { yes: 5 }, not "${costs}".`);
  }
  const entries = Object.entries(costs).map(([label, cost]): [string, number] => {
    if (Number.isFinite(cost) && cost > 0) return [classNamed(label, target), cost];
    throw new InputError(`The cost of ${quoted(label)} must be a positive number, not "${cost}".`);
  });
  const all = target.classes.map((label) => entries.findLast(([name]) => name === label)?.[1] ?? 1);
  if (Math.max(...all) / Math.min(...all) > WIDEST_RATIO) {
    throw new InputError("No cost may be over a million times another. Bring the costs closer together.");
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
