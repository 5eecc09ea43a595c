import { type ReactElement, useLayoutEffect } from "react";
import { Failure } from "../../screens/parts.tsx";
import { Screen } from "../../screens/Screen.tsx";
import { usePicks } from "../../screens/shell.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import type { Picks } from "../../workspace/state.ts";
import type { SessionState } from "./session.ts";
import "./analysis.css";

const Verdict = lazyExport(() => import("../../screens/verdict/Verdict.tsx"), "Verdict");
const Tabs = lazyExport(() => import("../../screens/Analysis.tsx"), "Analysis");

interface AnalysisProps {
  view: "regions" | "trace" | "verdict" | "analysis";
  state: SessionState;
  /** Where the author starts the reader off. */
  picks: Picks;
}

/** One of the app's own screens. There are no cards beside it, so it also says which learners failed. */
export function Analysis({ view, state, picks: { x, y, row } }: AnalysisProps): ReactElement {
  const [, pick] = usePicks();
  useLayoutEffect(() => pick({ x, y, row }), [pick, x, y, row]);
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
