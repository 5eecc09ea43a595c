import type { ReactElement } from "react";
import { goalsOf } from "../../study/problem/goal-choices.ts";
import type { Study } from "../../study/problem/problem.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { Select } from "../../ui/Select.tsx";

interface GoalSelectProps {
  study: Study;
  settings: Settings;
  onChoose: (change: Partial<Settings>) => void;
}

export function GoalSelect({ study, settings, onChoose }: GoalSelectProps): ReactElement {
  const goals = goalsOf(study, settings);
  return (
    <Select
      label="Goal"
      value={goals.findIndex(({ isOn }) => isOn)}
      options={goals.map(({ label }, value) => ({ value, label }))}
      onChange={(place) => onChoose(goals[place].change)}
    />
  );
}
