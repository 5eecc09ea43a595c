import type { ReactElement } from "react";
import type { Study } from "../../study/problem/problem.ts";
import type { Settings } from "../../study/problem/settings.ts";
import type { SplitBy } from "../../table/dataset.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatShare } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { chooseFile } from "../../ui/choose-file.ts";
import { Note } from "../../ui/Note.tsx";
import { Select } from "../../ui/Select.tsx";
import { columnsOf } from "../../workspace/state.ts";
import { changeSettings, useWorkspace } from "../store/app.ts";
import { addTestFile, removeTestFile } from "../test-file/test-file.ts";

type Kind = SplitBy["kind"] | "random";

const KINDS: Record<Kind, { label: string; meaning: string }> = {
  random: { label: "at random", meaning: "The seed decides the draw, and any classes keep their shares." },
  time: { label: "by time", meaning: "Trees are tested only on rows later than those they learned from." },
  group: { label: "by group", meaning: "Rows with the same value, such as one patient's, stay together." },
};

const TEST_SHARES = [0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5];

/** Which rows the trees are tested on. */
export function RowFields({ study, settings }: { study: Study; settings: Settings }): ReactElement {
  const { splitBy, testShare } = settings;
  const table = useWorkspace((state) => state.table);
  const shares = [...new Set([...TEST_SHARES, testShare])].sort((a, b) => a - b);
  const columns = columnsOf({ table, study });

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
  const guarded = splitBy ? undefined : study.splitBy;
  const kinds = (Object.keys(KINDS) as Kind[]).map((value) => ({
    value,
    label: KINDS[value].label,
    disabled: columnsFor(value).length === 0,
  }));
  const [trained, tested] = [study.trainRows, study.testRows].map((rows) => countOf(rows, "row"));

  return (
    <>
      {study.testFile === undefined && (
        <Select
          label="Test share"
          value={testShare}
          options={shares.map((value) => ({ value, label: value === 0 ? "None" : formatShare(value) }))}
          onChange={(testShare) => changeSettings({ testShare })}
        />
      )}
      <Select label="Split rows" value={kind} options={kinds} onChange={choose} />
      {splitBy && (
        <Select
          label="Column"
          value={splitBy.column}
          options={columnsFor(kind)}
          onChange={(name) => choose(kind, name)}
        />
      )}
      <Note>
        {KINDS[kind].meaning}{" "}
        {guarded &&
          (guarded.column === undefined
            ? "Copied rows stay together. "
            : `Rows with the same ${quoted(guarded.column)} stay together. `)}
        {study.testFile === undefined
          ? `This leaves ${trained} to train on and ${tested} to test on. Cross-validation splits the same way.`
          : "With a test file, only cross-validation splits the rows."}
      </Note>
      <hr />
      <div className="row">
        <Button onClick={async () => addTestFile(await chooseFile())}>
          {study.testFile === undefined ? "Add a test file…" : "Choose another…"}
        </Button>
        {study.testFile !== undefined && <Button onClick={removeTestFile}>Remove the test file</Button>}
      </div>
      <p className="note">
        {study.testFile === undefined
          ? "The trees then learn from every row here, and are scored on that file, such as a later cohort."
          : `The trees learn from ${trained} here, and are scored on the test file's ${tested}.`}
      </p>
    </>
  );
}
