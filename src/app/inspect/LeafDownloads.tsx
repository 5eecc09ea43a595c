import type { ReactElement } from "react";
import type { Trial } from "../../study/compare/trial.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { formatGoal } from "../../tree/rates.ts";
import { Button } from "../../ui/Button.tsx";
import { chooseFile } from "../../ui/choose-file.ts";
import { download } from "../../ui/download.ts";
import { Menu } from "../../ui/Menu.tsx";
import { notifyError, tab, useWorkspace, workspace } from "../store/app.ts";
import { treeToExport } from "./exported.ts";
import { tellOf } from "./predict-file.ts";
import { saveLeaves } from "./save-leaves.ts";
import { fileStem, withoutExtension } from "./subject.ts";

/** Saves a tree's table of leaves, and where that has a class to catch, a list of rows with the riskiest first. */
export function LeafDownloads({ trial, positive }: { trial: Trial; positive?: string }): ReactElement | null {
  const panel = useWorkspace(({ panels }) => panels.find(({ fitted }) => fitted?.trial === trial));
  const { minRecall, flagShare } = useWorkspace(({ settings }) => settings);
  if (!panel?.fitted) return null;
  const subject = { panel, fitted: panel.fitted };

  const saveList = (positive: string, file?: File): Promise<void> =>
    tab.notices
      .during("Ranking the rows…", async (signal) => {
        const request = { tree: treeToExport(subject), ranking: { positive, minRecall, flagShare }, file };
        const { csv, listed, rows, warnings } = await workspace.executor(signal)("rankedList", request);
        download(`${file ? withoutExtension(file.name) : fileStem(subject)}-ranked.csv`, csv);
        tellOf(
          `Listed ${listed < rows ? `the riskiest ${formatCount(listed)} of ` : ""}${countOf(rows, "row")}.`,
          warnings,
        );
      })
      .catch(notifyError);
  const hint = flagShare
    ? `The riskiest ${formatGoal(flagShare)}, with every column`
    : `${minRecall ? "The flagged rows" : "Every row"}, riskiest first`;

  return (
    <>
      <Button onClick={() => saveLeaves(subject).catch(notifyError)}>Download CSV</Button>
      {positive !== undefined && (
        <Menu
          label="Ranked list"
          items={[
            { label: "Of this table", hint, onSelect: () => saveList(positive) },
            {
              label: "Of another file…",
              hint: "New rows, whose outcome is not yet known",
              onSelect: () => chooseFile().then((file) => file && saveList(positive, file)),
            },
          ]}
        />
      )}
    </>
  );
}
