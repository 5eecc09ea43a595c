import type { ReactElement } from "react";
import type { SplitBy } from "../../table/dataset.ts";
import { quoted } from "../../table/wording.ts";
import { countOf } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { chooseFile } from "../../ui/choose-file.ts";
import { Select } from "../../ui/Select.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { columnsOf } from "../../workspace/state.ts";
import { notifyError } from "../store/notices.ts";
import { changeSettings, useWorkspace } from "../store/workspace.ts";
import { addTestFile } from "../test-file/test-file.ts";

type Kind = SplitBy["kind"] | "random";

const KINDS: Record<Kind, { label: string; meaning: string }> = {
  random: { label: "at random", meaning: "The seed decides the draw, and any classes keep their shares." },
  time: { label: "by time", meaning: "Trees are tested only on rows later than those they learned from." },
  group: { label: "by group", meaning: "Rows with the same value, such as one patient's, stay together." },
};

async function chooseTestFile(): Promise<void> {
  const file = await chooseFile();
  if (file) await addTestFile(file);
}

/** How the rows are split and weighted, and the way to a test file. */
export function RowFields(): ReactElement | null {
  const { target, splitBy, weight = "" } = useWorkspace((state) => state.settings);
  const table = useWorkspace((state) => state.table);
  const study = useWorkspace((state) => state.study);
  if (!study) return null;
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
  const numbers = columns.flatMap(({ name, type }) => (type === "number" && name !== target ? name : []));
  const [trained, tested] = [study.trainRows, study.testRows].map((rows) => countOf(rows, "row"));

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
        {KINDS[kind].meaning}{" "}
        {guarded && (
          <InOrder>
            {guarded.column === undefined
              ? "Copied rows stay together. "
              : `Rows with the same ${quoted(guarded.column)} stay together. `}
          </InOrder>
        )}
        {study.testFile === undefined
          ? `This leaves ${trained} to train on and ${tested} to test on. Cross-validation splits the same way.`
          : "With a test file, only cross-validation splits the rows."}
      </p>
      <hr />
      <Button className="test-file-button" onClick={() => chooseTestFile().catch(notifyError)}>
        {study.testFile === undefined ? "Add a test file…" : "Choose another test file…"}
      </Button>
      <p className="note">
        {study.testFile === undefined
          ? "The trees then learn from every row here, and are scored on that file, such as a later cohort."
          : `The trees learn from ${trained} here, and are scored on the test file's ${tested}.`}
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
