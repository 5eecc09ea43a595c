import type { ReactElement } from "react";
import type { LearnerInfo, OptionSpec, OptionValue } from "../../learners/learner.ts";
import { configure, NO_LIMITS, switchedOn } from "../../study/configuration.ts";
import { ModelPicker } from "../model/ModelPicker.tsx";
import { changeOption, changeSettings, useWorkspace } from "../store/workspace.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Select } from "../ui/Select.tsx";
import { Switch } from "../ui/Switch.tsx";
import "./learners-dialog.css";

/** A switch for each learner and a control for each of its options, all made from the registry. */
export function LearnersDialog({ onClose }: { onClose: () => void }): ReactElement {
  const learners = useWorkspace((state) => state.learners);
  const footer = (
    <>
      <Button onClick={() => changeSettings({ learners: undefined, options: {} })}>Restore defaults</Button>
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Learners" onClose={onClose} footer={footer}>
      {learners.map((learner) => (
        <LearnerRow key={learner.id} learner={learner} />
      ))}
    </Dialog>
  );
}

function LearnerRow({ learner }: { learner: LearnerInfo }): ReactElement {
  const learners = useWorkspace((state) => state.learners);
  const settings = useWorkspace((state) => state.settings);
  const task = useWorkspace((state) => state.study?.task);
  const suitsTask = task === undefined || learner.tasks.includes(task);
  const others = switchedOn(learners, settings);
  const isOn = suitsTask && others.includes(learner);
  const values = configure(learner, { ...settings, ...NO_LIMITS }).options;
  // The limits have a control of their own. One learner's is shown only if a link has set it.
  const specs = learner.options.filter(
    ({ name }) => !(name in NO_LIMITS) || settings.options[learner.id]?.[name] !== undefined,
  );

  function toggle(on: boolean): void {
    const chosen = learners.filter((other) => (other === learner ? on : others.includes(other)));
    changeSettings({ learners: chosen.map(({ id }) => id) });
  }

  return (
    <fieldset className="learner-row" aria-label={learner.label}>
      <Switch label={learner.label} checked={isOn} disabled={!suitsTask} onChange={toggle} />
      <p>
        <span className="learner-family">
          {[learner.family, ...(learner.oblique ? ["oblique"] : [])].join(", ")}
        </span>{" "}
        {learner.description} {!suitsTask && `It does not do ${task}.`}
      </p>
      {isOn && specs.length > 0 && (
        <div className="learner-options">
          {specs.map((spec) => (
            <OptionControl
              key={spec.name}
              spec={spec}
              value={values[spec.name]}
              onChange={(value) => changeOption(learner.id, spec.name, value)}
            />
          ))}
        </div>
      )}
      {isOn && learner.needsModel && <ModelPicker />}
    </fieldset>
  );
}

interface OptionControlProps {
  spec: OptionSpec;
  value?: OptionValue;
  onChange: (value: OptionValue) => void;
}

function OptionControl({ spec, value, onChange }: OptionControlProps): ReactElement {
  const common = { label: spec.label, hint: spec.description, onChange };
  if (spec.type === "boolean") return <Switch {...common} checked={value === true} />;
  if (spec.type === "number") {
    return (
      <NumberField {...common} min={spec.min} max={spec.max} integer={spec.integer} value={Number(value)} />
    );
  }
  const options = spec.choices.map((choice) => ({ value: choice, label: choice }));
  return <Select {...common} options={options} value={String(value)} />;
}
