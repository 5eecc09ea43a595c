import { type ReactElement, useRef } from "react";
import type { MaxDepth } from "../../learners/learner.ts";
import { usualDepth } from "../../study/problem/configuration.ts";
import { countOf } from "../../tree/format.ts";
import { Field } from "../../ui/Field.tsx";
import { NumberField } from "../../ui/NumberField.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";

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
    <span className="row control-group">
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

/** The limits on leaves, which bind every learner as depth does. */
function SizeControl(): ReactElement {
  const { depth, maxLeaves, minLeaf } = useWorkspace((state) => state.settings);
  const limits = [
    maxLeaves !== undefined && `≤ ${countOf(maxLeaves, "leaf", "leaves")}`,
    minLeaf !== undefined && `≥ ${countOf(minLeaf, "row")} each`,
  ].filter(Boolean);
  // A depth that the user has not touched follows the limit on leaves.
  const setMaxLeaves = (most?: number): void =>
    changeSettings({ maxLeaves: most, depth: depth === usualDepth(maxLeaves) ? usualDepth(most) : depth });
  const setMinLeaf = (fewest?: number): void => changeSettings({ minLeaf: fewest });

  return (
    <Popover
      label={limits.join(", ") || "Size"}
      button={{ title: "Limit the leaves of every tree" }}
      panel={{ className: "settings-panel" }}
    >
      <NumberField label="Most leaves" value={maxLeaves} onChange={setMaxLeaves} onClear={setMaxLeaves} />
      <NumberField label="Fewest rows in a leaf" value={minLeaf} onChange={setMinLeaf} onClear={setMinLeaf} />
      <p className="note">
        Each leaf is one rule. Every learner keeps to these limits, and spends its leaves where they gain
        most.
      </p>
    </Popover>
  );
}
