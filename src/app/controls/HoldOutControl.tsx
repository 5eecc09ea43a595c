import type { ReactElement } from "react";
import { quoted } from "../../table/wording.ts";
import { formatShare } from "../../tree/format.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { notifyError } from "../store/notices.ts";
import { changeSettings, useWorkspace } from "../store/workspace.ts";
import "./hold-out.css";

const RowFields = lazyExport(() => import("./RowFields.tsx"), "RowFields");

const TEST_SHARES = [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5];

/** Which rows the trees are tested on, and how much each row matters. */
export function HoldOutControl(): ReactElement {
  const { testShare, weight } = useWorkspace((state) => state.settings);
  const testFile = useWorkspace((state) => state.study?.testFile);
  const splitBy = useWorkspace((state) => state.study?.splitBy);
  const shares = [...new Set([...TEST_SHARES, testShare])].sort((a, b) => a - b);
  const how = splitBy?.column === undefined ? "at random" : `by ${splitBy.kind}`;
  // "at random" beside a test file's name would seem to be about that file.
  const label = testFile === undefined ? how : "Rows";
  const title = `Rows are split ${how}${weight === undefined ? "" : `, and weighted by ${quoted(weight)}`}`;
  return (
    <span className="row control-group">
      {testFile !== undefined ? (
        <TestFile name={testFile} />
      ) : (
        <Select
          label="Test share"
          hint="The share of rows that is held out of training, to score the trees on"
          value={testShare}
          options={shares.map((value) => ({ value, label: value === 0 ? "None" : formatShare(value) }))}
          onChange={(testShare) => changeSettings({ testShare })}
        />
      )}
      <Popover
        label={weight === undefined ? label : `${label}, weighted`}
        button={{ "aria-label": title, title }}
        panel={{ className: "settings-panel" }}
      >
        <Boundary>
          <RowFields />
        </Boundary>
      </Popover>
    </span>
  );
}

function TestFile({ name }: { name: string }): ReactElement {
  const remove = async (): Promise<boolean> => (await import("../test-file/test-file.ts")).removeTestFile();
  return (
    <span className="inline test-file">
      <span className="note">Test file</span>
      <bdi className="ellipsis" title={name}>
        {name}
      </bdi>
      <IconButton
        small
        icon="close"
        label="Remove the test file"
        onClick={() => remove().catch(notifyError)}
      />
    </span>
  );
}
