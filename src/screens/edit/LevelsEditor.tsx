import { type ReactElement, useState } from "react";
import { columnOf } from "../../tree/shape.ts";
import type { CategorySplit, Tree } from "../../tree/tree.ts";
import { Select } from "../../ui/Select.tsx";
import { TextField } from "../../ui/TextField.tsx";

const MOST_LISTED = 12;

interface LevelsEditorProps {
  tree: Tree;
  split: CategorySplit;
  onChange: (groups: string[][]) => void;
}

/** The branch that each level takes. The levels keep the column's order, so that none jumps when it is moved. */
export function LevelsEditor({ tree, split: { column, groups }, onChange }: LevelsEditorProps): ReactElement {
  const [wanted, setWanted] = useState("");
  const branchOf = new Map(groups.flatMap((group, branch) => group.map((level) => [level, branch])));
  const levels = (columnOf(tree, column).levels ?? []).filter((level) => branchOf.has(level));
  const found = levels.filter((level) => level.toLowerCase().includes(wanted.toLowerCase()));
  const options = groups.map((_, value) => ({
    value,
    label: groups.length === 2 ? ["Left", "Right"][value] : `Branch ${value + 1}`,
  }));
  const move = (moved: string, to: number): void =>
    onChange(
      groups.map((_, branch) =>
        levels.filter((level) => (level === moved ? to : branchOf.get(level)) === branch),
      ),
    );
  return (
    <>
      {levels.length > MOST_LISTED && (
        <TextField label="Find a level" type="search" value={wanted} onChange={setWanted} />
      )}
      <ul className="stack editor-levels" aria-label="The branch of each level">
        {found.slice(0, MOST_LISTED).map((level) => (
          <li key={level}>
            <Select
              label={level}
              hint={level}
              value={branchOf.get(level) ?? 0}
              options={options}
              onChange={(to) => move(level, to)}
            />
          </li>
        ))}
      </ul>
      {found.length > MOST_LISTED && (
        <p className="copse-detail-note">And {found.length - MOST_LISTED} more.</p>
      )}
    </>
  );
}
