import type { ReactElement } from "react";
import type { SplitBy } from "../../table/dataset.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatShare } from "../../tree/format.ts";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";

type Kind = SplitBy["kind"] | "random";

const TEST_SHARES = [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5];
const KINDS: Record<Kind, { label: string; meaning: string }> = {
  random: { label: "at random", meaning: "The seed decides the draw, and any classes keep their shares." },
  time: { label: "by time", meaning: "Trees are tested only on rows later than those they learned from." },
  group: { label: "by group", meaning: "Rows with the same value, such as one patient's, stay together." },
};

/** How many rows are held out, and which, and how much each row matters. Cross-validation draws its folds the same way. */
export function HoldOutControl(): ReactElement {
  const { testShare, splitBy, weight } = useWorkspace((state) => state.settings);
  const shares = [...new Set([...TEST_SHARES, testShare])].sort((a, b) => a - b);
  const { label } = KINDS[splitBy?.kind ?? "random"];
  const title = `Rows are split ${label}${weight === undefined ? "" : `, and weighted by ${quoted(weight)}`}`;
  return (
    <span className="row control-group">
      <Select
        label="Test share"
        hint="The share of rows that is held out of training, to score the trees on"
        value={testShare}
        options={shares.map((value) => ({ value, label: value === 0 ? "None" : formatShare(value) }))}
        onChange={(testShare) => changeSettings({ testShare })}
      />
      <Popover
        label={weight === undefined ? label : `${label}, weighted`}
        button={{ "aria-label": title, title }}
        panel={{ className: "settings-panel" }}
      >
        <RowFields />
      </Popover>
    </span>
  );
}

function RowFields(): ReactElement | null {
  const { target, splitBy, weight = "" } = useWorkspace((state) => state.settings);
  const columns = useWorkspace((state) => state.table?.info.columns);
  const study = useWorkspace((state) => state.study);
  if (!columns || !study) return null;

  /** The likeliest first: dates for time, and labels for groups. */
  const columnsFor = (kind: Kind): string[] =>
    (kind === "time" ? ["date", "number"] : ["text", "category", "number", "date"]).flatMap((type) =>
      columns
        .filter((column) => column.type === type && column.name !== study.problem.target)
        .map(({ name }) => name),
    );
  const choose = (kind: Kind, column = columnsFor(kind)[0]): void =>
    changeSettings({ splitBy: kind === "random" ? undefined : { kind, column } });
  const kind = splitBy?.kind ?? "random";
  const kinds = (Object.keys(KINDS) as Kind[]).map((value) => ({
    value,
    label: KINDS[value].label,
    disabled: columnsFor(value).length === 0,
  }));
  const numbers = columns.flatMap(({ name, type }) => (type === "number" && name !== target ? name : []));

  return (
    <>
      <Select label="Split rows" value={kind} options={kinds} onChange={choose} />
      {splitBy && (
        <Select
          label="Column"
          value={splitBy.column}
          options={columnsFor(kind)}
          onChange={(name) => choose(kind, name)}
        />
      )}
      <p className="note">
        {KINDS[kind].meaning} This leaves {countOf(study.trainRows, "row")} to train on and{" "}
        {countOf(study.testRows, "row")} to test on. Cross-validation splits the same way.
      </p>
      <hr />
      <Select
        label="Weight rows by"
        value={weight}
        options={[{ value: "", label: "nothing" }, ...numbers]}
        onChange={(name) => changeSettings({ weight: name || undefined })}
      />
      <p className="note">
        A row of weight 2 counts twice, in fitting and in every score. No tree splits on that column.
      </p>
    </>
  );
}
