import type { ReactElement, ReactNode } from "react";
import { costOfMiss, type GoalChoice, goalChange, goalsOf } from "../../study/problem/goal-choices.ts";
import type { GoalOptions } from "../../study/problem/goal-options.ts";
import type { Study } from "../../study/problem/problem.ts";
import { NO_TARGET_SETTINGS, type Settings } from "../../study/problem/settings.ts";
import { quoted } from "../../table/wording.ts";
import { countOf } from "../../tree/format.ts";
import { rounded } from "../../tree/rates.ts";
import { lazyExport } from "../../ui/lazy-export.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Select } from "../../ui/Select.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { changeSettings, workspace } from "../store/app.ts";
import { SettingMenu } from "./SettingMenu.tsx";

const TASKS = [
  { value: "classification", label: "as classes" },
  { value: "regression", label: "as a number" },
] as const;

const Directions = lazyExport(() => import("./Directions.tsx"), "Directions");

/** What the trees are for, in plain words. Every learner and every score follows it. */
export function GoalControl({ study, settings }: { study: Study; settings: Settings }): ReactElement {
  const goals = goalsOf(study, settings);
  const { costs, positive = study.positive } = settings;
  // With two classes the cost belongs to whichever is to be caught.
  const setPositive = (label: string): void => {
    const isPairCosted = study.classes.length === 2 && typeof costs === "object";
    changeSettings({
      positive: label,
      ...(isPairCosted && { costs: { [label]: costOfMiss(study, positive ?? "", costs) } }),
    });
  };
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
        {goals.map(({ id, label, isOn, change }) => (
          <div key={id}>
            <label className="inline">
              <input type="radio" name="goal" checked={isOn} onChange={() => changeSettings(change)} />
              <InOrder>{label}</InOrder>
            </label>
            {isOn && <div className="stack goal-fields">{fieldsOf(id, study, settings)}</div>}
          </div>
        ))}
      </fieldset>
      {positive !== undefined && (
        <Select label="Class to catch" value={positive} options={study.classes} onChange={setPositive} />
      )}
      <Directions />
    </SettingMenu>
  );
}

/** The figures of the goal that is in force. */
function fieldsOf(id: GoalChoice["id"], study: Study, settings: Settings): ReactNode {
  const { costs, positive = study.positive ?? "" } = settings;
  const aimAt = (goal: GoalOptions): Promise<void> => workspace.change(goalChange(settings, goal));
  if (id === "logarithm")
    return (
      <p className="note">
        Misses count in proportion. Each leaf gives a geometric mean, in the target's own units.
      </p>
    );
  if (id === "minRecall" || id === "flagShare")
    return (
      <NumberField
        {...(id === "minRecall"
          ? { label: "Percent to catch", max: 100 }
          : { label: "Percent to flag", below: 100 })}
        above={0}
        value={rounded(100 * (settings[id] ?? 0))}
        onChange={(percent) => aimAt({ [id]: rounded(percent / 100) })}
      />
    );
  if (typeof costs !== "object") return null;
  if (study.classes.length === 2)
    return (
      <NumberField
        label="Cost of a miss"
        above={0}
        value={costOfMiss(study, positive, costs)}
        onChange={(cost) => aimAt({ costs: { [positive]: cost } })}
      />
    );
  return study.classes.map((label) => (
    <NumberField
      key={label}
      label={`Missing ${quoted(label)}`}
      above={0}
      value={Object.hasOwn(costs, label) ? costs[label] : 1}
      onChange={(cost) => aimAt({ costs: { ...costs, [label]: cost } })}
    />
  ));
}
