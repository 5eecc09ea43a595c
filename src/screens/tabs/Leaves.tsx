import { type ReactElement, useMemo } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { simplify } from "../../tree/simplify.ts";
import { Select } from "../../ui/Select.tsx";
import { describeLeaves } from "../../views/leaves/wording.ts";
import { NamedLeaves } from "../NamedLeaves.tsx";
import { Failure, Intro } from "../parts.tsx";
import { usePicks, useShell, useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import { SideSelect, useSide } from "./SideSelect.tsx";

/** One tree as a ranked list of segments. It is the verdict's pick until the user chooses another. */
export function Leaves({ study, trees }: ViewProps): ReactElement {
  const { LeafDownloads } = useShell();
  const side = useSide(study);
  const mergeLeaves = useWorkspace(({ settings }) => settings.mergeLeaves);
  const pick = useWorkspace(({ findings }) => findings?.verdict.pick);
  const [{ tree: chosen }, choose] = usePicks();
  const { label, trial } =
    trees.find((each) => each.label === chosen) ?? trees.find((each) => each.id === pick) ?? trees[0];
  const tree = useMemo(() => (mergeLeaves ? simplify(trial.tree) : trial.tree), [trial, mergeLeaves]);
  const { data: table, error } = useAnswer((run) => run("tabulateLeaves", tree), [tree]);

  const hint = table?.kind === "accuracy" ? " For one class's rate and lift, choose it in the goal." : "";

  return (
    <>
      <Intro title="Each leaf's rule and rows" note={table && describeLeaves(table, side, study) + hint}>
        <Select
          label="Tree"
          value={label}
          options={trees.map(({ label }) => label)}
          onChange={(tree) => choose({ tree })}
        />
        <SideSelect study={study} />
        {LeafDownloads && <LeafDownloads trial={trial} positive={table?.positive} />}
      </Intro>
      <Failure error={error} />
      {table && <NamedLeaves {...{ label, tree, table, side }} />}
    </>
  );
}
