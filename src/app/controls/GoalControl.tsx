import type { ReactElement, ReactNode } from "react";
import { type GoalOptions, NO_GOAL, ranks } from "../../study/problem/goal-options.ts";
import type { Study } from "../../study/problem/problem.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatNumber } from "../../tree/format.ts";
import { formatGoal, rounded } from "../../tree/rates.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";

const USUAL = { cost: 5, recall: 0.9, share: 0.1 };

const Directions = lazyExport(() => import("./Directions.tsx"), "Directions");

interface GoalChoice {
  id: string;
  label: string;
  isOn: boolean;
  choose: () => void;
  fields?: ReactNode;
}

/** What the trees are for, in plain words. Every learner and every score follows it. */
export function GoalControl(): ReactElement | null {
  const study = useWorkspace((state) => state.study);
  const settings = useWorkspace((state) => state.settings);
  if (!study) return null;
  const { goals, below } = study.positive === undefined ? numberGoals(settings) : classGoals(study, settings);
  const directions = Object.keys(settings.monotone ?? {}).length;
  const current = `${goals.find(({ isOn }) => isOn)?.label}${directions > 0 ? `, with ${countOf(directions, "direction")}` : ""}`;
  return (
    <Popover
      label={
        <span className="ellipsis">
          <InOrder>{current}</InOrder>
        </span>
      }
      button={{ className: "goal-button", "aria-label": `Goal: ${current}`, title: "What the trees are for" }}
      panel={{ className: "settings-panel" }}
    >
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
      <Boundary>
        <Directions />
      </Boundary>
    </Popover>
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
  const byClass = new Map(typeof costs === "object" ? Object.entries(costs) : []);
  const costOf = (label: string): number => byClass.get(label) ?? 1;
  const missCost = costOf(positive) / costOf(classes.find((label) => label !== positive) ?? positive);
  const shownCost = typeof costs === "object" ? missCost : USUAL.cost;
  const setGoal = (goal: GoalOptions): void => changeSettings({ ...NO_GOAL, ...goal });
  const setMissCost = (cost: number, label = positive): void => setGoal({ costs: { [label]: cost } });
  const percentField = (label: string, limit: "minRecall" | "flagShare"): ReactElement => (
    <NumberField
      label={label}
      value={rounded(100 * (settings[limit] ?? 0))}
      onChange={(percent) => setGoal({ [limit]: rounded(percent / 100) })}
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
        ? `Missing a ${quoted(positive)} costs ${formatNumber(shownCost)} false ${shownCost === 1 ? "alarm" : "alarms"}`
        : "Give each class a cost",
      isOn: typeof costs === "object",
      choose: () => setMissCost(USUAL.cost),
      fields: isPair ? (
        <NumberField label="Cost of a miss" value={missCost} onChange={setMissCost} />
      ) : (
        classes.map((label) => (
          <NumberField
            key={label}
            label={`Missing ${quoted(label)}`}
            value={costOf(label)}
            onChange={(cost) => setGoal({ costs: Object.fromEntries([...byClass, [label, cost]]) })}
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
      label: `Flag the riskiest ${formatGoal(flagShare ?? USUAL.share)} of the rows`,
      isOn: flagShare !== undefined,
      choose: () => setGoal({ flagShare: USUAL.share }),
      fields: percentField("Percent to flag", "flagShare"),
    },
    {
      id: "recall",
      label: `Catch at least ${formatGoal(minRecall ?? USUAL.recall)} of ${quoted(positive)}`,
      isOn: minRecall !== undefined,
      choose: () => setGoal({ minRecall: USUAL.recall }),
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
