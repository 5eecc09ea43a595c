import { type ReactElement, useMemo, useState } from "react";
import { Failure, Intro, Scroller } from "../../screens/parts.tsx";
import { SideSelect, useSide } from "../../screens/tabs/SideSelect.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { formatGoal, type Ranking } from "../../tree/rates.ts";
import { simplify } from "../../tree/simplify.ts";
import { Button, TextButton } from "../../ui/Button.tsx";
import { chooseFile } from "../../ui/choose-file.ts";
import { Menu, type MenuItem } from "../../ui/Menu.tsx";
import { Select } from "../../ui/Select.tsx";
import { LeavesTable } from "../../views/leaves/LeavesTable.tsx";
import { describeLeaves } from "../../views/leaves/wording.ts";
import { saveLeaves } from "../inspect/save-leaves.ts";
import type { Subject } from "../inspect/subject.ts";
import { notifyError } from "../store/notices.ts";
import { useWorkspace, workspace } from "../store/workspace.ts";
import { saveRankedList } from "./save-ranked-list.ts";
import "../../views/leaves/leaves.css";

const LEAVES_AT_A_TIME = 50;

/** One tree as a ranked list of segments. It is the verdict's pick until the user chooses another. */
export function Leaves({ study, trees }: ViewProps): ReactElement {
  const { minRecall, flagShare } = study.problem;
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

  function save(write: (subject: Subject) => Promise<void>): void {
    const panel = workspace.state.panels.find(({ fitted }) => fitted?.trial === trial);
    if (panel?.fitted) write({ panel, fitted: panel.fitted }).catch(notifyError);
  }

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
        <Button onClick={() => save(saveLeaves)}>Download CSV</Button>
        {table?.positive !== undefined && (
          <Menu
            label="Ranked list"
            items={listsOf({ positive: table.positive, minRecall, flagShare }, save)}
          />
        )}
      </Intro>
      <Failure error={error} />
      {table && (
        <Scroller label={`Leaves of ${label}`}>
          <LeavesTable tree={tree} table={{ ...table, lines: table.lines.slice(0, most) }} side={side} />
        </Scroller>
      )}
      {table && table.lines.length > most && (
        <p className="analysis-note analysis-footnote">
          The first {formatCount(most)} of {countOf(table.lines.length, "leaf", "leaves")}. The CSV has them
          all. <TextButton onClick={() => setMost(2 * most)}>Show more</TextButton>
        </p>
      )}
    </>
  );
}

function listsOf(ranking: Ranking, save: (write: (subject: Subject) => Promise<void>) => void): MenuItem[] {
  const { minRecall, flagShare } = ranking;
  const hint = flagShare
    ? `The riskiest ${formatGoal(flagShare)}, with every column`
    : `${minRecall ? "The flagged rows" : "Every row"}, riskiest first`;
  async function ofFile(subject: Subject): Promise<void> {
    const file = await chooseFile();
    if (file) await saveRankedList(subject, ranking, file);
  }
  return [
    { label: "Of this table", hint, onSelect: () => save((subject) => saveRankedList(subject, ranking)) },
    {
      label: "Of another file…",
      hint: "New rows, whose outcome is not yet known",
      onSelect: () => save(ofFile),
    },
  ];
}
