import type { ReactElement, ReactNode } from "react";
import type { GoalOptions } from "../../study/problem/goal.ts";
import { quoted } from "../../table/wording.ts";
import { formatNumber } from "../../tree/format.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";

const USUAL = { cost: 5, recall: 0.9 };

/** What the trees are for, in plain words. Every learner and every score follows it. */
export function GoalControl(): ReactElement | null {
  const study = useWorkspace((state) => state.study);
  const { costs, minRecall, positive: chosen } = useWorkspace((state) => state.settings);
  if (study?.positive === undefined) return null;

  const { classes } = study;
  const positive = chosen ?? study.positive;
  const isPair = classes.length === 2;
  const byClass = new Map(typeof costs === "object" ? Object.entries(costs) : []);
  const costOf = (label: string): number => byClass.get(label) ?? 1;
  const missCost = costOf(positive) / costOf(classes.find((label) => label !== positive) ?? positive);
  const shownCost = typeof costs === "object" ? missCost : USUAL.cost;
  const setGoal = (goal: GoalOptions): void =>
    changeSettings({ goal: undefined, costs: undefined, minRecall: undefined, ...goal });
  const setMissCost = (cost: number, label = positive): void => setGoal({ costs: { [label]: cost } });
  const percent = Number((100 * (minRecall ?? USUAL.recall)).toPrecision(12));

  const goals: { id: string; label: string; isOn: boolean; choose: () => void; fields?: ReactNode }[] = [
    {
      id: "accuracy",
      label: "Be right most often",
      isOn: !costs && minRecall === undefined,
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
      id: "recall",
      label: `Catch at least ${percent}% of ${quoted(positive)}`,
      isOn: minRecall !== undefined,
      choose: () => setGoal({ minRecall: USUAL.recall }),
      fields: (
        <NumberField
          label="Percent to catch"
          value={percent}
          onChange={(share) => setGoal({ minRecall: share / 100 })}
        />
      ),
    },
  ];
  const current = goals.find(({ isOn }) => isOn)?.label;
  // With two classes the cost belongs to whichever is to be caught.
  const setPositive = (label: string): void =>
    changeSettings({
      positive: label,
      ...(isPair && typeof costs === "object" && { costs: { [label]: missCost } }),
    });

  return (
    <Popover
      label={<span className="ellipsis">{current}</span>}
      button={{ className: "goal-button", "aria-label": `Goal: ${current}`, title: "What the trees are for" }}
      panel={{ className: "settings-panel" }}
    >
      <fieldset className="stack goals" aria-label="Goal">
        {goals.map(({ id, label, isOn, choose, fields }) => (
          <div key={id}>
            <label className="inline">
              <input type="radio" name="goal" checked={isOn} onChange={choose} />
              {label}
            </label>
            {isOn && fields && <div className="stack goal-fields">{fields}</div>}
          </div>
        ))}
      </fieldset>
      <Select label="Class to catch" value={positive} options={classes} onChange={setPositive} />
    </Popover>
  );
}
