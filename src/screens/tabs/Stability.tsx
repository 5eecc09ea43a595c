import { type ReactElement, useMemo, useState } from "react";
import type { ViewProps } from "../../study/compare/comparison.ts";
import {
  type ColumnStability,
  describeCuts,
  describeStability,
  isShaky,
  type Stability as LearnerStability,
  stabilityOf,
  thresholdsOf,
} from "../../study/compare/stability.ts";
import { describePlan, NO_FIGURE } from "../../study/wording.ts";
import type { ColumnSummary } from "../../table/summary.ts";
import { formatShare } from "../../tree/format.ts";
import { Note } from "../../ui/Note.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { CutStrip } from "../../views/charts/CutStrip.tsx";
import { FigureTable } from "../../views/FigureTable.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { FoldProgress } from "../FoldProgress.tsx";
import { Failure, Intro, Scroller, Tile } from "../parts.tsx";
import { useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import "./stability.css";

const FIRST_COLUMNS = { ofRefits: 6, inAll: 12 };

/** It reads the verdict's own folds, and so fills in as they do. */
export function Stability({ study, candidates }: ViewProps): ReactElement | null {
  const findings = useWorkspace((state) => state.findings);
  const table = useWorkspace((state) => state.table);
  const { data: summaries } = useAnswer(
    () => table?.preview(study.problem).then(({ columns }) => columns),
    [table, study],
  );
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
            <Note>{describeStability(stability)}.</Note>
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
        <p className="note footnote">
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

interface StabilityTableProps {
  stability: LearnerStability;
  columns: ColumnStability[];
  summaries?: ColumnSummary[];
}

/** For each column, how often a learner's refits start with it or use it, and where they cut it. */
function StabilityTable({
  stability: { tree, refits },
  columns,
  summaries,
}: StabilityTableProps): ReactElement {
  const cutsOf = ({ column, used, own = [], splits }: ColumnStability): ReactElement => {
    const summary = summaries?.find(({ name }) => name === column);
    const [cuts, marked] = [thresholdsOf(splits.flat()), thresholdsOf(own)];
    const largest = splits.map(([first]) => first);
    return (
      <div className="inline stability-cuts">
        {summary && cuts.length + marked.length > 0 && (
          <CutStrip column={summary} cuts={cuts} marked={marked} />
        )}
        <bdi dir="ltr">
          <InOrder>{describeCuts(tree, largest) || (used > 0 && "In weighted sums")}</InOrder>
        </bdi>
      </div>
    );
  };
  return (
    <FigureTable
      className="table analysis-table"
      lines={columns}
      attributesOf={({ own }) => ({ "data-in-tree": own !== undefined })}
      columns={[
        { title: "Feature", cell: ({ column }) => <bdi title={column}>{column}</bdi> },
        { title: "Root", cell: ({ asRoot }) => (asRoot > 0 ? formatShare(asRoot / refits) : NO_FIGURE) },
        { title: "Used", cell: ({ used }) => formatShare(used / refits) },
        { title: "Where it is cut", cell: cutsOf },
      ]}
    />
  );
}
