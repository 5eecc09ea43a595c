import { type ReactElement, useRef } from "react";
import type { MaxDepth } from "../../learners/learner.ts";
import { leavesChange } from "../../study/problem/changes.ts";
import { usualDepth } from "../../study/problem/configuration.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { countOf } from "../../tree/format.ts";
import { Field } from "../../ui/Field.tsx";
import { NumberField } from "../../ui/NumberField.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { changeSettings, workspace } from "../store/app.ts";
import { SettingMenu } from "./SettingMenu.tsx";

/** The slider's last position stands for no limit. */
const NO_LIMIT = 13;

/** The depth, and the limits on leaves, which bind every learner as it does. */
export function SizeControl({ settings }: { settings: Settings }): ReactElement {
  const { depth, maxLeaves, minLeaf } = settings;
  const beforeAuto = useRef<MaxDepth>(undefined);
  const setDepth = (depth: MaxDepth): void => changeSettings({ depth, formerDepth: depth });
  function setAuto(isAuto: boolean): void {
    changeSettings({ depth: isAuto ? "auto" : (beforeAuto.current ?? usualDepth(maxLeaves)) });
    // A depth that the user has not touched follows the limit on leaves.
    beforeAuto.current = isAuto && depth !== usualDepth(maxLeaves) ? depth : undefined;
  }
  const setMaxLeaves = (most?: number) => workspace.change(leavesChange(workspace.state.settings, most));
  const setMinLeaf = (minLeaf?: number) => workspace.change({ minLeaf });
  const limits = [
    maxLeaves !== undefined && `≤ ${countOf(maxLeaves, "leaf", "leaves")}`,
    minLeaf !== undefined && `≥ ${countOf(minLeaf, "row")} each`,
  ].filter(Boolean);

  return (
    <>
      <Field label="Depth" hint="The most splits on any path. The far end sets no limit.">
        {(id) => (
          <>
            <input
              id={id}
              className="depth-slider"
              type="range"
              min={1}
              max={NO_LIMIT}
              value={typeof depth === "number" ? Math.min(depth, NO_LIMIT - 1) : NO_LIMIT}
              aria-valuetext={depth === "none" ? "no limit" : String(depth)}
              onChange={({ target: { valueAsNumber } }) =>
                setDepth(valueAsNumber === NO_LIMIT ? "none" : valueAsNumber)
              }
            />
            <span className="depth-value" aria-hidden="true">
              {depth === "none" ? "∞" : depth}
            </span>
          </>
        )}
      </Field>
      <SettingMenu label="Size" value={limits.join(", ") || "Any"}>
        <NumberField
          label="Most leaves"
          integer
          min={1}
          value={maxLeaves}
          onChange={setMaxLeaves}
          onClear={setMaxLeaves}
        />
        <NumberField
          label="Fewest rows in a leaf"
          integer
          min={1}
          value={minLeaf}
          onChange={setMinLeaf}
          onClear={setMinLeaf}
        />
        <p className="note">
          Each leaf is one rule. Every learner keeps to these limits, and spends its leaves where they gain
          most.
        </p>
        <hr />
        <Switch label="Auto depth" checked={depth === "auto"} onChange={setAuto} />
        <p className="note">Each learner chooses its own depth, by validation inside the training rows.</p>
      </SettingMenu>
    </>
  );
}
