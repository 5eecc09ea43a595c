import type { ReactElement } from "react";
import type { MaxDepth } from "../../learners/learner.ts";
import { targetChange } from "../../study/problem/changes.ts";
import { switchedOn, whyUnsuited } from "../../study/problem/configuration.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { Select } from "../../ui/Select.tsx";
import { columnsOf } from "../../workspace/state.ts";
import { type Control, type DemoSettings, VIEWS } from "./options.ts";
import type { SessionState } from "./session.ts";

export interface ControlsProps {
  state: SessionState;
  settings: DemoSettings;
  controls: Control[];
  onChoose: (change: Partial<DemoSettings>) => void;
  onFile: (file: File) => void;
}

const GoalSelect = lazyExport(() => import("./GoalSelect.tsx"), "GoalSelect");

const DEPTHS: MaxDepth[] = [1, 2, 3, 4, 5, 6, "auto", "none"];
const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

export function Controls(props: ControlsProps): ReactElement {
  const { state, settings, controls, onChoose, onFile } = props;
  const target = settings.target ?? state.study?.problem.target;
  const shows = (control: Control): boolean => controls.includes(control);
  const select = (key: "depth" | "seed" | "view", label: string, usual: readonly (string | number)[]) =>
    shows(key) && (
      <Select
        label={label}
        value={settings[key]}
        options={including(usual, settings[key])}
        onChange={(value) => onChoose({ [key]: value })}
      />
    );
  return (
    <div className="row controls">
      {shows("target") && (
        <Select
          label="Target"
          value={target ?? ""}
          options={including(
            columnsOf(state).map(({ name }) => name),
            target ?? "",
          )}
          onChange={(chosen) => onChoose(targetChange(settings, chosen, target))}
        />
      )}
      {shows("goal") && state.study && (
        <Boundary>
          <GoalSelect study={state.study} settings={state.settings} onChoose={onChoose} />
        </Boundary>
      )}
      {select("depth", "Depth", DEPTHS)}
      {select("seed", "Seed", SEEDS)}
      {select("view", "View", VIEWS)}
      {shows("file") && (
        <label className="row file">
          Drop or choose a CSV
          <input
            className="visually-hidden"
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

/** An attribute may set a value that is not among the usual ones. */
function including<Value>(usual: readonly Value[], value: Value): Value[] {
  return [...new Set([...usual, value])];
}

function Learners({ state, settings, onChoose }: ControlsProps): ReactElement {
  const { study } = state;
  const offered = state.learners.filter(
    (learner) => !study || !whyUnsuited(learner, study) || settings.learners?.includes(learner.id),
  );
  const on = settings.learners ?? switchedOn(offered, settings).map(({ id }) => id);
  return (
    <fieldset className="row" aria-label="Learners">
      {offered.map(({ id, label, description }) => (
        <label className="row" key={id} title={description}>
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
