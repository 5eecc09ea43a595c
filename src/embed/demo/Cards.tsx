import { type ReactElement, useState } from "react";
import { TreeCard } from "../../views/TreeCard.tsx";
import { cardOf } from "../../workspace/card.ts";
import { Rules } from "../Rules.tsx";
import type { DemoSettings } from "./options.ts";
import type { SessionState } from "./session.ts";

export function Cards({ state, settings }: { state: SessionState; settings: DemoSettings }): ReactElement {
  const [highlight, setHighlight] = useState<readonly string[]>([]);
  const { view, mergeLeaves } = settings;
  return (
    <div className="cards">
      {state.panels.map((panel) => (
        <TreeCard
          key={panel.id}
          {...cardOf(panel, state.panels, mergeLeaves, state.modelStatus)}
          highlight={highlight}
          onHighlight={setHighlight}
          body={
            panel.fitted && view === "rules" ? (
              <Rules tree={panel.fitted.trial.tree} mergeLeaves={mergeLeaves} />
            ) : undefined
          }
        />
      ))}
    </div>
  );
}
