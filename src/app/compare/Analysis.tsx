import { type ComponentType, type ReactElement, useEffect, useRef } from "react";
import { Screen } from "../../screens/Screen.tsx";
import { usePicks } from "../../screens/shell.ts";
import { Leaderboard } from "../../screens/verdict/Leaderboard.tsx";
import type { ViewProps } from "../../study/compare/comparison.ts";
import type { Task } from "../../table/dataset.ts";
import { lazyExport } from "../../ui/lazy-export.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { useWorkspace } from "../store/workspace.ts";

const curves = () => import("../../screens/tabs/Curve.tsx");

const VIEWS: { id: string; label: string; View: ComponentType<ViewProps>; task?: Task }[] = [
  { id: "leaderboard", label: "Leaderboard", View: Leaderboard },
  { id: "leaves", label: "Leaves", View: lazyExport(() => import("./Leaves.tsx"), "Leaves") },
  {
    id: "errors",
    label: "Errors",
    View: lazyExport(() => import("../../screens/tabs/Errors.tsx"), "Errors"),
  },
  {
    id: "ranking",
    label: "ROC and gains",
    task: "classification",
    View: lazyExport(() => import("../../screens/tabs/Ranking.tsx"), "Ranking"),
  },
  {
    id: "agreement",
    label: "Agreement",
    View: lazyExport(() => import("../../screens/tabs/Agreement.tsx"), "Agreement"),
  },
  {
    id: "trace",
    label: "Trace a row",
    View: lazyExport(() => import("../../screens/trace/Trace.tsx"), "Trace"),
  },
  { id: "regions", label: "Regions", View: lazyExport(() => import("../../screens/Regions.tsx"), "Regions") },
  {
    id: "features",
    label: "Features",
    View: lazyExport(() => import("../../screens/tabs/Features.tsx"), "Features"),
  },
  {
    id: "stability",
    label: "Stability",
    View: lazyExport(() => import("../../screens/tabs/Stability.tsx"), "Stability"),
  },
  { id: "sizes", label: "By size", View: lazyExport(curves, "SizeCurve") },
  { id: "depths", label: "By depth", View: lazyExport(curves, "DepthCurve") },
  {
    id: "ensembles",
    label: "Ensembles",
    View: lazyExport(curves, "EnsembleCurve"),
  },
];

/** Everything that is one click deeper than the verdict. Only the open view does any work. */
export function Analysis(): ReactElement {
  const task = useWorkspace((state) => state.study?.task);
  const views = VIEWS.filter((view) => (view.task ?? task) === task);
  const [{ view: picked }, pick] = usePicks();
  const { id: open, View } = views.find(({ id }) => id === picked) ?? views[0];
  const section = useRef<HTMLElement>(null);
  const shown = useRef(open);
  // A link from one view to another disappears with its view, and the focus must not be lost with it.
  useEffect(() => {
    if (shown.current !== open)
      section.current?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
    shown.current = open;
  }, [open]);
  return (
    <section ref={section} className="box analysis" aria-labelledby="analysis-heading">
      <h2 id="analysis-heading" className="visually-hidden">
        Comparison
      </h2>
      <Tabs label="Ways to compare" tabs={views} value={open} onChange={(view) => pick({ view })}>
        <Screen id={open} View={View} />
      </Tabs>
    </section>
  );
}
