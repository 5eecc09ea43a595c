import { type ReactElement, useEffect, useRef } from "react";
import { Button } from "../ui/Button.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { Screen, type ViewId } from "./Screen.tsx";
import { usePicks, useWorkspace } from "./shell.ts";

/** Each tab's views, with their labels. */
const TABS: Record<string, Partial<Record<ViewId, string>>> = {
  Leaderboard: { leaderboard: "" },
  Leaves: { leaves: "" },
  Errors: { errors: "Mistakes", ranking: "ROC and gains", agreement: "Agreement" },
  Predictions: { trace: "Trace a row", regions: "Regions" },
  Features: { features: "Importance", stability: "Stability", why: "Why this cut" },
  Size: { size: "" },
};

/** Everything that is one click deeper than the verdict. Only the open view does any work. */
export function Analysis(): ReactElement {
  const hasClasses = useWorkspace((state) => state.study?.task === "classification");
  const [{ view: picked = "" }, pick] = usePicks();
  const tab = Object.keys(TABS).find((name) => picked in TABS[name]) ?? "Leaderboard";
  const views = Object.entries(TABS[tab]).filter(([id]) => hasClasses || id !== "ranking");
  const [open] = views.find(([id]) => id === picked) ?? views[0];
  const section = useRef<HTMLElement>(null);
  const shown = useRef(tab);

  // A link from one tab to another disappears with its view, and the focus must not be lost with it.
  useEffect(() => {
    if (shown.current !== tab) section.current?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
    shown.current = tab;
  }, [tab]);

  return (
    <section ref={section} className="box analysis" aria-labelledby="analysis-heading">
      <h2 id="analysis-heading" className="visually-hidden">
        Comparison
      </h2>
      <Tabs
        label="Ways to compare"
        tabs={Object.keys(TABS).map((id) => ({ id, label: id }))}
        value={tab}
        onChange={(name) => pick({ view: Object.keys(TABS[name])[0] })}
      >
        {views.length > 1 && (
          <fieldset className="row analysis-views" aria-label="View">
            {views.map(([view, label]) => (
              <Button key={view} aria-pressed={view === open} onClick={() => pick({ view })}>
                {label}
              </Button>
            ))}
          </fieldset>
        )}
        <Screen id={open as ViewId} />
      </Tabs>
    </section>
  );
}
