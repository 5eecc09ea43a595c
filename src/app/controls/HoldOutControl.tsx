import type { ReactElement } from "react";
import type { SplitBy } from "../../table/dataset.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatShare } from "../../tree/format.ts";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";

type Kind = SplitBy["kind"] | "random";

const TEST_SHARES = [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5];
const KINDS: { value: Kind; label: string; meaning: string }[] = [
  {
    value: "random",
    label: "at random",
    meaning: "The seed decides the draw, and any classes keep their shares.",
  },
  {
    value: "time",
    label: "by time",
    meaning: "Trees are tested only on rows later than those they learned from.",
  },
  {
    value: "group",
    label: "by group",
    meaning: "Rows with the same value, such as one patient's, stay together.",
  },
];

/** How many rows are held out, and which, and how much each row matters. Cross-validation draws its folds the same way. */
export function HoldOutControl(): ReactElement {
  const { testShare, splitBy, weight } = useWorkspace((state) => state.settings);
  const shares = [...new Set([...TEST_SHARES, testShare])].sort((a, b) => a - b);
  const kind = KINDS.find(({ value }) => value === splitBy?.kind) ?? KINDS[0];
  const weighted = weight === undefined ? "" : `, and weighted by ${quoted(weight)}`;
  return (
    <span className="control-group">
      <Select
        label="Test share"
        hint="The share of rows that is held out of training, to score the trees on"
        value={testShare}
        options={shares.map((value) => ({ value, label: value === 0 ? "None" : formatShare(value) }))}
        onChange={(testShare) => changeSettings({ testShare })}
      />
      <Popover
        label={weight === undefined ? kind.label : `${kind.label}, weighted`}
        button={{
          "aria-label": `Rows are split ${kind.label}${weighted}`,
          title: `Rows are split ${kind.label}${weighted}`,
        }}
        panel={{ className: "settings-panel" }}
      >
        <SplitFields kind={kind} column={splitBy?.column} />
        <WeightField />
      </Popover>
    </span>
  );
}

function SplitFields({
  kind,
  column,
}: {
  kind: (typeof KINDS)[number];
  column?: string;
}): ReactElement | null {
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

  return (
    <>
      <Select
        label="Split rows"
        value={kind.value}
        options={KINDS.map((option) => ({ ...option, disabled: columnsFor(option.value).length === 0 }))}
        onChange={choose}
      />
      {column !== undefined && (
        <Select
          label="Column"
          value={column}
          options={columnsFor(kind.value).map((name) => ({ value: name, label: name }))}
          onChange={(name) => choose(kind.value, name)}
        />
      )}
      <p>
        {kind.meaning} This leaves {countOf(study.trainRows, "row")} to train on and{" "}
        {countOf(study.testRows, "row")} to test on. Cross-validation splits the same way.
      </p>
    </>
  );
}

function WeightField(): ReactElement {
  const columns = useWorkspace((state) => state.table?.info.columns) ?? [];
  const { target, weight = "" } = useWorkspace((state) => state.settings);
  const names = columns.flatMap(({ name, type }) => (type === "number" && name !== target ? name : []));
  return (
    <>
      <hr />
      <Select
        label="Weight rows by"
        value={weight}
        options={["", ...names].map((name) => ({ value: name, label: name || "nothing" }))}
        onChange={(name) => changeSettings({ weight: name || undefined })}
      />
      <p>A row of weight 2 counts twice, in fitting and in every score. No tree splits on that column.</p>
    </>
  );
}
