import type { ReactElement } from "react";
import type { MaxDepth } from "../../learners/learner.ts";
import { switchedOn } from "../../study/problem/configuration.ts";
import { targetChange } from "../../workspace/settings.ts";
import { type Control, type DemoSettings, VIEWS } from "./options.ts";
import type { SessionState } from "./session.ts";

export interface ControlsProps {
  state: SessionState;
  settings: DemoSettings;
  controls: Control[];
  onChoose: (change: Partial<DemoSettings>) => void;
  onFile: (file: File) => void;
}

const DEPTHS: MaxDepth[] = [1, 2, 3, 4, 5, 6, "auto", "none"];
const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

export function Controls(props: ControlsProps): ReactElement {
  const { state, settings, controls, onChoose, onFile } = props;
  const info = state.table?.info;
  const target = settings.target ?? state.study?.problem.target;
  const shows = (control: Control): boolean => controls.includes(control);
  return (
    <div className="controls">
      {shows("target") && (
        <Choice
          label="Target"
          value={target ?? ""}
          choices={info?.columns.map(({ name }) => name) ?? []}
          onChange={(chosen) => onChoose(targetChange(settings, chosen, target))}
        />
      )}
      {shows("depth") && (
        <Choice
          label="Depth"
          value={settings.depth}
          choices={DEPTHS}
          onChange={(depth) => onChoose({ depth })}
        />
      )}
      {shows("seed") && (
        <Choice label="Seed" value={settings.seed} choices={SEEDS} onChange={(seed) => onChoose({ seed })} />
      )}
      {shows("view") && (
        <Choice label="View" value={settings.view} choices={VIEWS} onChange={(view) => onChoose({ view })} />
      )}
      {shows("file") && (
        <label className="file">
          Drop or choose a CSV
          <input
            type="file"
            onChange={({ target }) => {
              if (target.files?.[0]) onFile(target.files[0]);
              target.value = ""; // Or choosing the same file again would do nothing.
            }}
          />
        </label>
      )}
      {shows("learners") && <Learners {...props} />}
    </div>
  );
}

function Learners({ state, settings, onChoose }: ControlsProps): ReactElement {
  const task = state.study?.task;
  const offered = state.learners.filter(
    ({ id, tasks }) => !task || tasks.includes(task) || settings.learners?.includes(id),
  );
  const on = settings.learners ?? switchedOn(offered, settings).map(({ id }) => id);
  return (
    <fieldset aria-label="Learners">
      {offered.map(({ id, label, description }) => (
        <label key={id} title={description}>
          <input
            type="checkbox"
            checked={on.includes(id)}
            onChange={({ target }) =>
              onChoose({ learners: target.checked ? [...on, id] : on.filter((other) => other !== id) })
            }
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  choices: readonly Value[];
  onChange: (value: Value) => void;
}

function Choice<Value extends string | number>({
  label,
  value,
  choices,
  onChange,
}: ChoiceProps<Value>): ReactElement {
  const all = choices.includes(value) ? choices : [...choices, value];
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={({ target }) => onChange(all[target.selectedIndex])}>
        {all.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    </label>
  );
}
