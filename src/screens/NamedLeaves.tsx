import { type ReactElement, useState } from "react";
import type { LeafLine, LeafTable } from "../study/inspect/leaves.ts";
import type { Side } from "../study/problem/problem.ts";
import { countOf, formatCount } from "../tree/format.ts";
import { ruleText } from "../tree/names.ts";
import type { Tree } from "../tree/tree.ts";
import { TextButton } from "../ui/Button.tsx";
import { TextField } from "../ui/TextField.tsx";
import { LeavesTable } from "../views/leaves/LeavesTable.tsx";
import { Scroller } from "./parts.tsx";
import { useShell, useWorkspace } from "./shell.ts";
import "../views/leaves/leaves.css";

const LEAVES_AT_A_TIME = 50;

/** A tree's table of leaves, with the names that the user has given them. In a shell that saves files, those can be typed. */
export function NamedLeaves({
  label,
  tree,
  table,
  side,
}: {
  label: string;
  tree: Tree;
  table: LeafTable;
  side: Side;
}): ReactElement {
  const { changeSettings, LeafDownloads } = useShell();
  const segments = useWorkspace(({ settings }) => settings.segments);
  const [most, setMost] = useState(LEAVES_AT_A_TIME);
  const lines = table.lines
    .slice(0, most)
    .map((line) => ({ ...line, name: segments?.[ruleText(line.conditions)] ?? line.name }));
  const field = ({ number, conditions, name = "" }: LeafLine): ReactElement => (
    <TextField
      label={`Name of leaf ${number}`}
      hideLabel
      placeholder="Name it"
      value={name}
      onChange={(text) => changeSettings({ segments: { ...segments, [ruleText(conditions)]: text } })}
    />
  );
  return (
    <>
      <Scroller label={`Leaves of ${label}`}>
        <LeavesTable tree={tree} table={{ ...table, lines }} side={side} nameField={LeafDownloads && field} />
      </Scroller>
      {table.lines.length > most && (
        <p className="note footnote">
          The first {formatCount(most)} of {countOf(table.lines.length, "leaf", "leaves")}.{" "}
          <TextButton onClick={() => setMost(2 * most)}>Show more</TextButton>
        </p>
      )}
    </>
  );
}
