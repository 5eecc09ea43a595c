import { type ReactElement, useRef } from "react";
import type { MaxDepth } from "../../learners/learner.ts";
import { usualDepth } from "../../study/problem/configuration.ts";
import { Field } from "../../ui/Field.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";
import { SizeControl } from "./SizeControl.tsx";

/** The slider's last position stands for no limit. */
const NO_LIMIT = 13;

export function DepthControl(): ReactElement {
  const { depth, maxLeaves } = useWorkspace((state) => state.settings);
  const beforeAuto = useRef<MaxDepth>(undefined);

  function setAuto(isAuto: boolean): void {
    changeSettings({ depth: isAuto ? "auto" : (beforeAuto.current ?? usualDepth(maxLeaves)) });
    // A depth that the user has not touched follows the limit on leaves.
    beforeAuto.current = isAuto && depth !== usualDepth(maxLeaves) ? depth : undefined;
  }

  return (
    <span className="control-group">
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
                changeSettings({ depth: valueAsNumber === NO_LIMIT ? "none" : valueAsNumber })
              }
            />
            <span className="depth-value" aria-hidden="true">
              {depth === "none" ? "∞" : depth === "auto" ? "–" : depth}
            </span>
          </>
        )}
      </Field>
      <Switch
        label="Auto"
        hint="Each learner chooses its own depth, by validation inside the training rows"
        checked={depth === "auto"}
        onChange={setAuto}
      />
      <SizeControl />
    </span>
  );
}
