import { type ReactElement, useMemo, useState } from "react";
import { FoldProgress } from "../../screens/FoldProgress.tsx";
import { Failure, Intro, Scroller, Tile } from "../../screens/parts.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import type { ViewProps } from "../../study/compare/comparison.ts";
import {
  type ColumnStability,
  describeStability,
  isShaky,
  stabilityOf,
} from "../../study/compare/stability.ts";
import { describePlan } from "../../study/wording.ts";
import { Switch } from "../../ui/Switch.tsx";
import { useWorkspace } from "../store/workspace.ts";
import { StabilityTable } from "./StabilityTable.tsx";
import "./stability.css";

const FIRST_COLUMNS = { ofRefits: 6, inAll: 12 };

/** It reads the verdict's own folds, and so fills in as they do. */
export function Stability({ candidates }: ViewProps): ReactElement | null {
  const findings = useWorkspace((state) => state.findings);
  const table = useWorkspace((state) => state.table);
  const { data: summaries } = useAnswer(() => table?.preview(), [table]);
  const [showsAll, setShowsAll] = useState(false);
  const learners = useMemo(
    () =>
      candidates.flatMap(({ id, label }) => {
        const standing = findings?.standings.find((line) => line.id === id);
        const stability = standing && stabilityOf(standing);
        return stability ? { id, label, stability } : [];
      }),
    [candidates, findings],
  );
  if (!findings) return null;

  const { plan, done, total, error, failures, outcome } = findings;
  return (
    <>
      <Intro
        title="Whether other rows would give the same tree"
        note={
          plan && outcome ? (
            `Each learner was refitted on ${total} resamples: the training rows of ${describePlan(plan)}.`
          ) : error ? undefined : (
            <FoldProgress doing="Refitting on resamples" done={done} total={total} />
          )
        }
      >
        {learners.some(({ stability }) => firstOf(stability.columns).length < stability.columns.length) && (
          <Switch label="Show every feature" checked={showsAll} onChange={setShowsAll} />
        )}
      </Intro>
      <Failure error={error} />
      {failures.map(({ label, error }) => (
        <Failure key={label} error={`${label} failed on a resample. ${error}`} />
      ))}
      <div className="analysis-grid stability">
        {learners.map(({ id, label, stability }) => (
          <Tile key={id} title={label} figure={outcome && isShaky(stability) && <mark>Shaky</mark>}>
            <p className="analysis-note">{describeStability(stability)}.</p>
            {stability.columns.length > 0 && (
              <Scroller label={`Stability of ${label}`}>
                <StabilityTable
                  stability={stability}
                  columns={showsAll ? stability.columns : firstOf(stability.columns)}
                  summaries={summaries}
                />
              </Scroller>
            )}
          </Tile>
        ))}
      </div>
      {learners.length > 0 && (
        <p className="analysis-note analysis-footnote">
          Bold features are in the tree above, and triangles mark its cuts. Lines are the refits' cuts, over
          the feature's histogram, and a range holds most of their main ones. A category shows its commonest
          grouping. Predictions are compared on rows that neither refit learned from.
        </p>
      )}
    </>
  );
}

/** A column of the tree that few refits use is just what the reader should see. */
function firstOf(columns: ColumnStability[]): ColumnStability[] {
  return columns
    .filter(({ own }, place) => own || place < FIRST_COLUMNS.ofRefits)
    .slice(0, FIRST_COLUMNS.inAll);
}
