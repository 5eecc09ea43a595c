import type { ReactElement } from "react";
import { Failure } from "../../screens/parts.tsx";
import { Screen } from "../../screens/Screen.tsx";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import type { DemoSettings } from "./options.ts";
import type { SessionState } from "./session.ts";
import "./analysis.css";

const Verdict = lazyExport(() => import("../../screens/verdict/Verdict.tsx"), "Verdict");
const Tabs = lazyExport(() => import("../../screens/Analysis.tsx"), "Analysis");

interface AnalysisProps {
  view: Exclude<DemoSettings["view"], "trees" | "rules" | "scores">;
  state: SessionState;
}

/** One of the app's own screens. There are no cards beside it, so it also says which learners failed. */
export function Analysis({ view, state }: AnalysisProps): ReactElement {
  return (
    <div className="box screen" data-view={view}>
      {(view === "verdict" || view === "analysis") && (
        <Boundary>
          <Verdict />
        </Boundary>
      )}
      {view === "analysis" ? <Tabs /> : <Screen id={view === "verdict" ? "leaderboard" : view} />}
      {state.panels.map(({ id, label, error }) => (
        <Failure key={id} error={error && `${label}: ${error}`} />
      ))}
    </div>
  );
}
