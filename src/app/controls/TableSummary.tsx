import type { ReactElement } from "react";
import { countOf, formatCount } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { NoteList } from "../../ui/Note.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { Select } from "../../ui/Select.tsx";
import { openDialog, tab, useWorkspace } from "../store/app.ts";
import { openSheet } from "../store/ways-in.ts";

/** The table's name and size, and everything that was guessed or left out on the way to the trees. */
export function TableSummary(): ReactElement | null {
  const table = useWorkspace((state) => state.table);
  const study = useWorkspace((state) => state.study);
  if (!table || !study) return null;
  const { source, info } = table;
  // The guards have a place of their own, with their buttons.
  const notes = study.warnings.filter((note) => !study.guards.some(({ text }) => note.startsWith(text)));
  const { trainRows, testRows, testFile, problem, count } = study;
  const used = trainRows + (testFile === undefined ? testRows : 0);
  const ofAll = count === undefined && used < info.rows ? ` of ${formatCount(info.rows)}` : "";
  const filter = problem.where ? ` Only those where ${problem.where} are used.` : "";
  return (
    <span className="row control-group">
      <Button
        className="table-summary"
        title={`${countOf(info.rows, "row")}, ${countOf(info.columns.length, "column")}.${filter} See how they were read, filter the rows or add a formula.`}
        onClick={() => openDialog({ kind: "data", source })}
      >
        <Icon name="table" />
        <bdi className="ellipsis">{source.name}</bdi>
        <span>
          {formatCount(used)}
          {ofAll} × {formatCount(info.columns.length + study.formulas.length)}
        </span>
      </Button>
      {info.sheets && info.sheets.length > 1 && (
        <Select
          label="Sheet"
          value={info.sheet ?? ""}
          options={info.sheets}
          onChange={(sheet) => openSheet(tab, sheet)}
        />
      )}
      {notes.length > 0 && (
        <Popover
          label={countOf(notes.length, "note")}
          button={{ variant: "quiet", className: "table-notes" }}
        >
          <NoteList notes={notes} />
        </Popover>
      )}
    </span>
  );
}
