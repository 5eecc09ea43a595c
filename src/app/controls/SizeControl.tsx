import type { ReactElement } from "react";
import { usualDepth } from "../../study/problem/configuration.ts";
import { countOf } from "../../tree/format.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";

/** The limits on leaves, which bind every learner as depth does. */
export function SizeControl(): ReactElement {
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
      <p>
        Each leaf is one rule. Every learner keeps to these limits, and spends its leaves where they gain
        most.
      </p>
    </Popover>
  );
}
