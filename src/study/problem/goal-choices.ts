import { quoted } from "../../table/wording.ts";
import { formatNumber } from "../../tree/format.ts";
import { formatGoal } from "../../tree/rates.ts";
import { type GoalOptions, NO_GOAL, ranks } from "./goal-options.ts";
import type { Study } from "./problem.ts";
import type { Settings } from "./settings.ts";

export interface GoalChoice {
  id: "closest" | "logarithm" | "accuracy" | "balanced" | "costs" | "ranking" | "flagShare" | "minRecall";
  label: string;
  isOn: boolean;
  change: Partial<Settings>;
}

/** The change to another goal. One that is tried again has the figures that it was left with. */
export function goalChange(
  { costs, minRecall, flagShare, formerGoals }: Settings,
  goal: GoalOptions,
): Partial<Settings> {
  const stated = Object.entries({ costs: typeof costs === "object" && costs, minRecall, flagShare });
  const kept = Object.fromEntries(stated.filter(([, value]) => value));
  return { ...NO_GOAL, ...goal, formerGoals: { ...formerGoals, ...kept } };
}

/** What missing the positive class costs, in false alarms. It is for two classes. */
export function costOfMiss({ classes }: Study, positive: string, costs: Settings["costs"]): number {
  const byClass = new Map(typeof costs === "object" ? Object.entries(costs) : []);
  return (
    (byClass.get(positive) ?? 1) / (byClass.get(classes.find((label) => label !== positive) ?? positive) ?? 1)
  );
}

/** The goals that a target can have, in plain words, for the app and the element alike. */
export function goalsOf(study: Study, settings: Settings): GoalChoice[] {
  const { costs, minRecall, flagShare, logTarget, positive = study.positive } = settings;
  if (positive === undefined)
    return [
      { id: "closest", label: "Come closest", isOn: !logTarget, change: { logTarget: false } },
      { id: "logarithm", label: "Fit the logarithm", isOn: Boolean(logTarget), change: { logTarget: true } },
    ];
  const figures = {
    costs: { [positive]: 5 },
    minRecall: 0.9,
    flagShare: 0.1,
    ...goalChange(settings, {}).formerGoals,
  };
  const miss = costOfMiss(study, positive, figures.costs);
  const byCost = `Missing a ${quoted(positive)} costs ${formatNumber(miss)} false ${miss === 1 ? "alarm" : "alarms"}`;
  const goal = (id: GoalChoice["id"], label: string, isOn: boolean, options: GoalOptions): GoalChoice => ({
    id,
    label,
    isOn,
    change: goalChange(settings, options),
  });
  return [
    goal("accuracy", "Be right most often", !costs && !ranks(settings), { goal: "accuracy" }),
    goal("balanced", "Treat the classes alike", costs === "balanced", { costs: "balanced" }),
    goal("costs", study.classes.length === 2 ? byCost : "Give each class a cost", typeof costs === "object", {
      costs: figures.costs,
    }),
    goal(
      "ranking",
      `Rank the rows by their risk of ${quoted(positive)}`,
      ranks(settings) && !minRecall && !flagShare,
      { goal: "ranking" },
    ),
    goal("flagShare", `Flag the riskiest ${formatGoal(figures.flagShare)} of the rows`, Boolean(flagShare), {
      flagShare: figures.flagShare,
    }),
    goal(
      "minRecall",
      `Catch at least ${formatGoal(figures.minRecall)} of ${quoted(positive)}`,
      Boolean(minRecall),
      { minRecall: figures.minRecall },
    ),
  ];
}
