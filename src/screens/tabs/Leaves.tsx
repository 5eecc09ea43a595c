import { type ReactElement, useMemo, useState } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { simplify } from "../../tree/simplify.ts";
import { TextButton } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { LeavesTable } from "../../views/leaves/LeavesTable.tsx";
import { describeLeaves } from "../../views/leaves/wording.ts";
import { Failure, Intro, Scroller } from "../parts.tsx";
import { useShell, useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import { SideSelect, useSide } from "./SideSelect.tsx";
import "../../views/leaves/leaves.css";

const LEAVES_AT_A_TIME = 50;

/** One tree as a ranked list of segments. It is the verdict's pick until the user chooses another. */
export function Leaves({ study, trees }: ViewProps): ReactElement {
  const { LeafDownloads } = useShell();
  const side = useSide(study);
  const mergeLeaves = useWorkspace(({ settings }) => settings.mergeLeaves);
  const pick = useWorkspace(({ findings }) => findings?.verdict.pick);
  const [chosen, setChosen] = useState<string>();
  const [most, setMost] = useState(LEAVES_AT_A_TIME);
  const { id, label, trial } =
    trees.find((each) => each.id === chosen) ?? trees.find((each) => each.id === pick) ?? trees[0];
  const tree = useMemo(() => (mergeLeaves ? simplify(trial.tree) : trial.tree), [trial, mergeLeaves]);
  const { data: table, error } = useAnswer((run) => run("tabulateLeaves", tree), [tree]);

  const hint = table?.kind === "accuracy" ? " For one class's rate and lift, choose it in the goal." : "";

  return (
    <>
      <Intro title="Each leaf's rule and rows" note={table && describeLeaves(table, side, study) + hint}>
        <Select
          label="Tree"
          value={id}
          onChange={setChosen}
          options={trees.map(({ id, label }) => ({ value: id, label }))}
        />
        <SideSelect study={study} />
        {LeafDownloads && <LeafDownloads trial={trial} positive={table?.positive} />}
      </Intro>
      <Failure error={error} />
      {table && (
        <Scroller label={`Leaves of ${label}`}>
          <LeavesTable tree={tree} table={{ ...table, lines: table.lines.slice(0, most) }} side={side} />
        </Scroller>
      )}
      {table && table.lines.length > most && (
        <p className="note footnote">
          The first {formatCount(most)} of {countOf(table.lines.length, "leaf", "leaves")}.{" "}
          <TextButton onClick={() => setMost(2 * most)}>Show more</TextButton>
        </p>
      )}
    </>
  );
}
