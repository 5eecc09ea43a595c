import type { ReactElement, ReactNode } from "react";
import { type GoalOptions, NO_GOAL, ranks } from "../../study/problem/goal-options.ts";
import type { Study } from "../../study/problem/problem.ts";
import { NO_TARGET_SETTINGS, type Settings } from "../../study/problem/settings.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatNumber } from "../../tree/format.ts";
import { formatGoal, rounded } from "../../tree/rates.ts";
import { lazyExport } from "../../ui/lazy-export.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Select } from "../../ui/Select.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { changeSettings, notifyError, workspace } from "../store/app.ts";
import { SettingMenu } from "./SettingMenu.tsx";

const TASKS = [
  { value: "classification", label: "as classes" },
  { value: "regression", label: "as a number" },
] as const;

const Directions = lazyExport(() => import("./Directions.tsx"), "Directions");

interface GoalChoice {
  id: string;
  label: string;
  isOn: boolean;
  choose: () => void;
  fields?: ReactNode;
}

/** What the trees are for, in plain words. Every learner and every score follows it. */
export function GoalControl({ study, settings }: { study: Study; settings: Settings }): ReactElement {
  const { goals, below } = study.positive === undefined ? numberGoals(settings) : classGoals(study, settings);
  const directions = Object.keys(settings.monotone ?? {}).length;
  const current = `${goals.find(({ isOn }) => isOn)?.label}${directions > 0 ? `, with ${countOf(directions, "direction")}` : ""}`;
  return (
    <SettingMenu label="Goal" value={current}>
      {study.target.type === "number" && (
        <Select
          label="Predict it"
          value={settings.task ?? study.task}
          options={TASKS}
          onChange={(task) => changeSettings({ ...NO_TARGET_SETTINGS, task })}
        />
      )}
      <fieldset className="stack goals" aria-label="Goal">
        {goals.map(({ id, label, isOn, choose, fields }) => (
          <div key={id}>
            <label className="inline">
              <input type="radio" name="goal" checked={isOn} onChange={choose} />
              <InOrder>{label}</InOrder>
            </label>
            {isOn && fields && <div className="stack goal-fields">{fields}</div>}
          </div>
        ))}
      </fieldset>
      {below}
      <Directions />
    </SettingMenu>
  );
}

interface Goals {
  goals: GoalChoice[];
  below?: ReactNode;
}

function numberGoals({ logTarget = false }: Settings): Goals {
  const goals = [false, true].map((isLog) => ({
    id: String(isLog),
    label: isLog ? "Fit the logarithm" : "Come closest",
    isOn: logTarget === isLog,
    choose: () => changeSettings({ logTarget: isLog }),
    fields: isLog && (
      <p className="note">
        Misses count in proportion. Each leaf gives a geometric mean, in the target's own units.
      </p>
    ),
  }));
  return { goals };
}

function classGoals(study: Study, settings: Settings): Goals {
  const { costs, minRecall, flagShare, positive: chosen } = settings;
  const { classes } = study;
  const positive = chosen ?? study.positive ?? "";
  const isPair = classes.length === 2;
  // A goal that is tried again has the figures that it was left with.
  const stated = Object.entries({ costs: typeof costs === "object" && costs, minRecall, flagShare });
  const formerGoals = { ...settings.formerGoals, ...Object.fromEntries(stated.filter(([, value]) => value)) };
  const figures = { costs: { [positive]: 5 }, minRecall: 0.9, flagShare: 0.1, ...formerGoals };
  const byClass = new Map(Object.entries(figures.costs));
  const costOf = (label: string): number => byClass.get(label) ?? 1;
  const missCost = costOf(positive) / costOf(classes.find((label) => label !== positive) ?? positive);
  const aimAt = (goal: GoalOptions): Promise<void> => workspace.change({ ...NO_GOAL, ...goal, formerGoals });
  const setGoal = (goal: GoalOptions): void => void aimAt(goal).catch(notifyError);
  const percentField = (label: string, limit: "minRecall" | "flagShare"): ReactElement => (
    <NumberField
      label={label}
      above={0}
      {...(limit === "minRecall" ? { max: 100 } : { below: 100 })}
      value={rounded(100 * figures[limit])}
      onChange={(percent) => aimAt({ [limit]: rounded(percent / 100) })}
    />
  );

  const goals: GoalChoice[] = [
    {
      id: "accuracy",
      label: "Be right most often",
      isOn: !costs && !ranks(settings),
      choose: () => setGoal({ goal: "accuracy" }),
    },
    {
      id: "balanced",
      label: "Treat the classes alike",
      isOn: costs === "balanced",
      choose: () => setGoal({ costs: "balanced" }),
    },
    {
      id: "costs",
      label: isPair
        ? `Missing a ${quoted(positive)} costs ${formatNumber(missCost)} false ${missCost === 1 ? "alarm" : "alarms"}`
        : "Give each class a cost",
      isOn: typeof costs === "object",
      choose: () => setGoal({ costs: figures.costs }),
      fields: isPair ? (
        <NumberField
          label="Cost of a miss"
          above={0}
          value={missCost}
          onChange={(cost) => aimAt({ costs: { [positive]: cost } })}
        />
      ) : (
        classes.map((label) => (
          <NumberField
            key={label}
            label={`Missing ${quoted(label)}`}
            above={0}
            value={costOf(label)}
            onChange={(cost) => aimAt({ costs: Object.fromEntries([...byClass, [label, cost]]) })}
          />
        ))
      ),
    },
    {
      id: "ranking",
      label: `Rank the rows by their risk of ${quoted(positive)}`,
      isOn: ranks(settings) && (minRecall ?? flagShare) === undefined,
      choose: () => setGoal({ goal: "ranking" }),
    },
    {
      id: "share",
      label: `Flag the riskiest ${formatGoal(figures.flagShare)} of the rows`,
      isOn: flagShare !== undefined,
      choose: () => setGoal({ flagShare: figures.flagShare }),
      fields: percentField("Percent to flag", "flagShare"),
    },
    {
      id: "recall",
      label: `Catch at least ${formatGoal(figures.minRecall)} of ${quoted(positive)}`,
      isOn: minRecall !== undefined,
      choose: () => setGoal({ minRecall: figures.minRecall }),
      fields: percentField("Percent to catch", "minRecall"),
    },
  ];
  // With two classes the cost belongs to whichever is to be caught.
  const setPositive = (label: string): void =>
    changeSettings({
      positive: label,
      ...(isPair && typeof costs === "object" && { costs: { [label]: missCost } }),
    });
  return {
    goals,
    below: <Select label="Class to catch" value={positive} options={classes} onChange={setPositive} />,
  };
}
