import { quotedList } from "../../table/wording.ts";
import { type Attributes, wrongAttribute } from "../../workspace/attributes.ts";
import { picksIn } from "../../workspace/picks.ts";
import { columnsOf } from "../../workspace/state.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Starts the views where the author says, unless that is as it was `before`. Gives what to pass as that next time. */
export function applyPicks({ state, picks }: Workspace, attributes: Attributes, before?: string): string {
  const given = picksIn(attributes);
  const now = JSON.stringify([...attributes]);
  // They name the author's columns and rows, which the reader's own file need not have.
  if (!state.table || state.table.source.blob instanceof File) return now;
  const { x, y, row = 1, inTestFile, typed = new Map() } = given;
  const names = columnsOf(state).map(({ name }) => name);
  for (const [attribute, column] of [
    ["x", x],
    ["y", y],
    ...[...typed.keys()].map((name) => ["typed", name]),
  ]) {
    if (column !== undefined && !names.includes(column))
      throw wrongAttribute(attribute, column, `one of ${quotedList(names)}`);
  }
  const { rows } = (inTestFile && state.table.info.test) || state.table.info;
  if (row > rows) throw wrongAttribute("row", String(row), `at most ${rows}`);
  if (now !== before) picks.setState(given);
  return now;
}
