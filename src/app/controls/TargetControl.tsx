import type { ReactElement } from "react";
import { NO_TARGET_SETTINGS } from "../../study/problem/settings.ts";
import type { Task } from "../../table/dataset.ts";
import { Select } from "../../ui/Select.tsx";
import { targetChange } from "../../workspace/settings.ts";
import { columnsOf } from "../../workspace/state.ts";
import { changeSettings, useWorkspace } from "../store/workspace.ts";
import { GoalControl } from "./GoalControl.tsx";

const TASKS: { value: Task; label: string }[] = [
  { value: "classification", label: "as classes" },
  { value: "regression", label: "as a number" },
];

export function TargetControl(): ReactElement | null {
  const table = useWorkspace((state) => state.table);
  const settings = useWorkspace((state) => state.settings);
  const study = useWorkspace((state) => state.study);
  if (!study) return null;
  const columns = columnsOf({ table, study });
  const { target = study.problem.target } = settings;
  const canBeEither = columns.find(({ name }) => name === target)?.type === "number";

  return (
    <span className="row control-group">
      <Select
        label="Target"
        hint="The column to predict"
        value={target}
        options={columns.map(({ name }) => name)}
        onChange={(name) => changeSettings(targetChange(settings, name, target))}
      />
      {canBeEither && (
        <Select
          label="Task"
          hideLabel
          value={settings.task ?? study.task}
          options={TASKS}
          onChange={(task) => changeSettings({ ...NO_TARGET_SETTINGS, task })}
        />
      )}
      <GoalControl />
    </span>
  );
}
