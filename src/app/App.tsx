import type { ReactElement } from "react";
import { UnsuitedLearners } from "../screens/UnsuitedLearners.tsx";
import { Verdict } from "../screens/verdict/Verdict.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import { useLatest } from "../ui/use-latest.ts";
import { Controls } from "./controls/Controls.tsx";
import { TargetQuestion } from "./controls/TargetQuestion.tsx";
import { Handover } from "./inspect/Handover.tsx";
import { Dialogs } from "./shell/Dialogs.tsx";
import { Footer } from "./shell/Footer.tsx";
import { Header } from "./shell/Header.tsx";
import { Notices } from "./shell/Notices.tsx";
import { Trees } from "./shell/Trees.tsx";
import { Welcome } from "./shell/Welcome.tsx";
import { useWorkspace } from "./store/app.ts";

const Analysis = lazyExport(() => import("../screens/Analysis.tsx"), "Analysis");

export function App(): ReactElement {
  const tableId = useWorkspace((state) => state.table?.id);
  return (
    <>
      <Header />
      <main>
        {tableId === undefined ? (
          <Welcome />
        ) : (
          <>
            <Controls />
            <TargetQuestion />
            <Boundary resetKey={tableId}>
              <Verdict>
                <Handover />
              </Verdict>
            </Boundary>
            <Trees />
            <UnsuitedLearners />
            <Boundary resetKey={tableId}>
              <LateAnalysis />
            </Boundary>
          </>
        )}
      </main>
      <Footer />
      <Dialogs />
      <Notices />
    </>
  );
}

/** The analysis is a download of its own, so it waits for the first tree. */
function LateAnalysis(): ReactElement | null {
  const hasTree = useWorkspace(({ panels }) =>
    panels.some((each) => each.state !== "running" && !each.isUnsuited),
  );
  return useLatest(hasTree || undefined) ? <Analysis /> : null;
}
