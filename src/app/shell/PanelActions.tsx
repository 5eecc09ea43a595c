import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { ownTreesOf } from "../../workspace/panels.ts";
import type { Panel } from "../../workspace/state.ts";
import { changeOption, notify, workspace } from "../store/app.ts";

/** A search starts again from the beginning, and at this growth the repeated part is a small share. */
const BUDGET_GROWTH = 5;

/** What can be done about a panel that is not simply finished. */
export function PanelActions({ panel }: { panel: Panel }): ReactElement | null {
  const { id, state, configuration, fitted, fittedFor } = panel;
  const action = (label: string, title: string, onClick: () => void): ReactElement => (
    <Button small title={title} onClick={onClick}>
      {label}
    </Button>
  );
  if (!configuration) return action("Remove", "Take this tree off the page", () => remove(panel));
  if (state === "error") return action("Try again", "Grow this tree again", () => workspace.fits.retry(id));
  if (state !== "done" || fitted?.trial.optimal !== false) return null;
  if (!fittedFor) return action("Go on", "Run the search that was stopped", () => workspace.fits.retry(id));
  return action("Go on", `Search with ${BUDGET_GROWTH} times the budget`, () =>
    changeOption(configuration.learner.id, "budget", BUDGET_GROWTH * Number(configuration.options.budget)),
  );
}

/** An edited tree has no other copy, so one stray click must not lose it. */
function remove(panel: Panel): void {
  const [own] = ownTreesOf([panel]);
  workspace.removeTree(panel.id);
  if (own.origin)
    notify({
      tone: "info",
      until: "table",
      text: `Removed ${own.name}.`,
      action: { label: "Undo", run: () => workspace.addTree(own) },
    });
}
