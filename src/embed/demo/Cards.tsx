import { type ReactElement, useMemo } from "react";
import { useShell } from "../../screens/shell.ts";
import { allowsDeepTrees } from "../../study/problem/changes.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { type Highlighting, useHighlight } from "../../views/diagram/use-highlight.ts";
import { TreeCard } from "../../views/TreeCard.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { cardOf, recoloured } from "../../workspace/card.ts";
import type { Panel } from "../../workspace/state.ts";
import { useEnlargement } from "../use-enlargement.tsx";
import type { DemoSettings } from "./options.ts";
import type { SessionState } from "./session.ts";

const Rules = lazyExport(() => import("../../views/leaves/Rules.tsx"), "Rules");
const Rivals = lazyExport(() => import("../../screens/Rivals.tsx"), "Rivals");

interface CardsProps {
  state: SessionState;
  settings: DemoSettings;
}

export function Cards(props: CardsProps): ReactElement {
  const highlighting = useHighlight();
  const isDeep = props.settings.view === "trees" && allowsDeepTrees(props.settings);
  return (
    <div className="cards" data-deep={isDeep || undefined}>
      {props.state.panels.map((panel) => (
        <Card key={panel.id} {...props} {...highlighting} panel={panel} />
      ))}
    </div>
  );
}

type CardProps = CardsProps & Highlighting & { panel: Panel };

function Card({ state, settings: { view, mergeLeaves }, panel, ...highlighting }: CardProps): ReactElement {
  const { CardButtons } = useShell();
  const page = state.comparison?.candidates[0].tree;
  const shown = useMemo(() => recoloured(panel, page), [panel, page]);
  const card = cardOf(shown, state.panels, mergeLeaves, state.modelStatus);
  const { tree, evidence, label } = card;
  const { open, button, dialog } = useEnlargement(tree, {
    name: label,
    evidence,
    wrongWays: card.wrongWays,
    mergeLeaves,
    Rivals: panel.configuration && panel.state === "done" ? Rivals : undefined,
  });
  return (
    <>
      <TreeCard
        {...card}
        {...highlighting}
        unfolds
        onSelect={open}
        actions={
          <>
            {CardButtons && <CardButtons panel={panel} />}
            {button}
          </>
        }
        body={
          tree && view === "rules" ? (
            <Boundary>
              <Rules tree={tree} segments={state.settings.segments} mergeLeaves={mergeLeaves} />
            </Boundary>
          ) : undefined
        }
      >
        {tree && view === "trees" && !panel.configuration && (
          <TreeLegend tree={tree} hasCharts={evidence !== undefined} />
        )}
      </TreeCard>
      {dialog}
    </>
  );
}
