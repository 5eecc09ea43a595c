import type { ReactNode } from "react";
import { Button } from "../../ui/Button.tsx";
import { openDialog, useWorkspace } from "../store/app.ts";

/** The two ways to pass the result on. The report is of the verdict's pick, or where it has none, of the tree that leads. */
export function Handover(): ReactNode {
  const panel = useWorkspace(({ findings, panels }) => {
    const isSettled = findings?.outcome || findings?.error;
    const id = isSettled ? (findings.verdict.pick ?? findings.standings[0].id) : null;
    return panels.find(({ configuration }) => configuration?.learner.id === id);
  });
  const fitted = panel?.fitted;
  return (
    <div className="inline">
      <Button
        disabled={!fitted}
        title={
          panel ? `What the ${panel.label} tree has found, to send or print` : "Ready once there is a verdict"
        }
        onClick={() => fitted && openDialog({ kind: "report", subject: { panel, fitted } })}
      >
        Report
      </Button>
      <Button onClick={() => openDialog({ kind: "embed" })}>Embed</Button>
    </div>
  );
}
