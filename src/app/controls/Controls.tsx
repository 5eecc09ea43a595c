import type { ReactElement } from "react";
import { targetChange } from "../../study/problem/changes.ts";
import { formatShare } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { NumberField } from "../../ui/NumberField.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { columnsOf, isGrowing } from "../../workspace/state.ts";
import { changeSettings, openDialog, useWorkspace, workspace } from "../store/app.ts";
import { GoalControl } from "./GoalControl.tsx";
import { SettingMenu } from "./SettingMenu.tsx";
import { SizeControl } from "./SizeControl.tsx";
import { TableSummary } from "./TableSummary.tsx";
import "./controls.css";

const RowFields = lazyExport(() => import("./RowFields.tsx"), "RowFields");

/** The question that is being asked, from left to right. */
export function Controls(): ReactElement | null {
  const table = useWorkspace((state) => state.table);
  const settings = useWorkspace((state) => state.settings);
  const study = useWorkspace((state) => state.study);
  const isRunning = useWorkspace(isGrowing);
  if (!study) return null;
  const { target = study.problem.target, testShare, seed, mergeLeaves } = settings;
  const { splitBy, testFile } = study;
  const how = splitBy?.column === undefined ? "at random" : `by ${splitBy.kind}`;
  const heldOut = testFile ?? (testShare === 0 ? "None" : `${formatShare(testShare)} ${how}`);
  return (
    <section className="row controls" aria-label="Settings">
      <TableSummary />
      <Select
        label="Target"
        hint="The column to predict"
        value={target}
        options={columnsOf({ table, study }).map(({ name }) => name)}
        onChange={(name) => changeSettings(targetChange(settings, name, target))}
      />
      <GoalControl study={study} settings={settings} />
      <SizeControl settings={settings} />
      <SettingMenu label="Hold-out" value={heldOut}>
        <RowFields study={study} settings={settings} />
      </SettingMenu>
      <span className="row controls-end">
        <Button className="stop" data-shown={isRunning} onClick={() => workspace.fits.stop()}>
          Stop
        </Button>
        <Button onClick={() => openDialog({ kind: "learners" })}>Learners</Button>
        <Popover
          label={<Icon name="more" />}
          button={{ className: "button-icon", "aria-label": "More settings", title: "More settings" }}
          panel={{ className: "settings-panel" }}
        >
          <NumberField label="Seed" integer value={seed} onChange={(seed) => workspace.change({ seed })} />
          <p className="note">The same table, settings and seed always give the same trees.</p>
          <hr />
          <Switch
            label="Merge leaves"
            checked={mergeLeaves}
            onChange={(mergeLeaves) => changeSettings({ mergeLeaves })}
          />
          <p className="note">Leaves that predict the same thing are drawn and exported as one.</p>
        </Popover>
      </span>
    </section>
  );
}
