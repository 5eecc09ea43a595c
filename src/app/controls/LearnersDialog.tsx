import type { ReactElement } from "react";
import { type LearnerInfo, type OptionSpec, type OptionValue, usesModel } from "../../learners/learner.ts";
import { configure, NO_LIMITS, switchedOn } from "../../study/problem/configuration.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { NumberField } from "../../ui/NumberField.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { ModelPicker } from "../model/ModelPicker.tsx";
import { changeOption, changeSettings, useWorkspace } from "../store/app.ts";
import "./learners-dialog.css";

const FAMILIES: Record<LearnerInfo["family"], { title: string; note: string }> = {
  neural: { title: "Neural", note: "A trained network chooses each split." },
  greedy: { title: "Greedy", note: "One split at a time, never revisited. The quickest." },
  "local search": { title: "Local search", note: "Improves a whole tree, step by step." },
  exact: { title: "Exact", note: "Finds the best tree, and proves it." },
};

/** The learners that each paper sets against one another, its own first. */
const LINEUPS = {
  "MetaTree paper": ["metatree", "cart", "id3", "c45", "gosdt"],
  "TAO paper, axis-aligned": ["tao", "cart", "c50", "guide", "gosdt", "oct"],
  "TAO paper, oblique": ["tao-oblique", "oc1", "guide-oblique", "oct-oblique", "co2"],
};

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
      <Lineups />
      {Object.entries(FAMILIES).map(([family, { title, note }]) => (
        <section key={family} className="learner-family">
          <header className="note">
            <h3>{title}</h3> {note}
          </header>
          {learners
            .filter((learner) => learner.family === family)
            .map((learner) => (
              <LearnerRow key={learner.id} learner={learner} />
            ))}
        </section>
      ))}
    </Dialog>
  );
}

function Lineups(): ReactElement {
  const chosen = useWorkspace(({ settings }) => settings.learners);
  return (
    <fieldset className="row learner-lineups" aria-label="The learners of a paper">
      {Object.entries(LINEUPS).map(([label, learners]) => (
        <Button
          key={label}
          small
          aria-pressed={chosen?.length === learners.length && learners.every((id) => chosen.includes(id))}
          onClick={() => changeSettings({ learners })}
        >
          {label}
        </Button>
      ))}
    </fieldset>
  );
}

function LearnerRow({ learner }: { learner: LearnerInfo }): ReactElement {
  const learners = useWorkspace((state) => state.learners);
  const settings = useWorkspace((state) => state.settings);
  const task = useWorkspace((state) => state.study?.task);
  const suitsTask = task === undefined || learner.tasks.includes(task);
  const others = switchedOn(learners, settings);
  const isOn = suitsTask && others.includes(learner);
  const configuration = configure(learner, { ...settings, ...NO_LIMITS });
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
        {suitsTask ? learner.advice : `It does not do ${task}.`}
        {isOn && <span className="note">{learner.description}</span>}
      </p>
      {isOn && specs.length > 0 && (
        <div className="row learner-options">
          {specs.map((spec) => (
            <OptionControl
              key={spec.name}
              spec={spec}
              value={configuration.options[spec.name]}
              onChange={(value) => changeOption(learner.id, spec.name, value)}
            />
          ))}
        </div>
      )}
      {isOn && usesModel(configuration) && <ModelPicker />}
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
  const options = spec.choices.map((value, index) => ({ value, label: spec.labels?.[index] ?? value }));
  return <Select {...common} options={options} value={String(value)} />;
}
