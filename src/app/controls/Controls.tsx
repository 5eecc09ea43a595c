import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { NumberField } from "../../ui/NumberField.tsx";
import { isGrowing } from "../../workspace/state.ts";
import { openDialog } from "../store/page.ts";
import { changeSettings, useWorkspace, workspace } from "../store/workspace.ts";
import { DepthControl } from "./DepthControl.tsx";
import { HoldOutControl } from "./HoldOutControl.tsx";
import { TableSummary } from "./TableSummary.tsx";
import { TargetControl } from "./TargetControl.tsx";
import "./controls.css";

export function Controls(): ReactElement {
  const seed = useWorkspace((state) => state.settings.seed);
  const isRunning = useWorkspace(isGrowing);
  return (
    <section className="row controls" aria-label="Settings">
      <TableSummary />
      <TargetControl />
      <DepthControl />
      <HoldOutControl />
      <NumberField
        label="Seed"
        hint="The same table, settings and seed always give the same trees"
        integer
        min={-Number.MAX_SAFE_INTEGER}
        max={Number.MAX_SAFE_INTEGER}
        value={seed}
        onChange={(seed) => changeSettings({ seed })}
      />
      <span className="row controls-end">
        <Button className="stop" data-shown={isRunning} onClick={() => workspace.fits.stop()}>
          Stop
        </Button>
        <Button onClick={() => openDialog({ kind: "learners" })}>
          <Icon name="sliders" />
          Learners
        </Button>
      </span>
    </section>
  );
}
