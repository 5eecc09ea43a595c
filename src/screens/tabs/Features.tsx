import { type ReactElement, useMemo, useState } from "react";
import { columnsByUse, featureUse } from "../../evaluate/feature-use.ts";
import type { ViewProps } from "../../study/compare/comparison.ts";
import { allColumnsOf } from "../../study/inspect/columns.ts";
import { listOf } from "../../study/wording.ts";
import { countOf, formatCount, formatShare, weightedBy } from "../../tree/format.ts";
import { Switch } from "../../ui/Switch.tsx";
import { Matrix, type MatrixCell } from "../../views/charts/Matrix.tsx";
import { Intro, Scroller, Tile } from "../parts.tsx";
import { Importances } from "./Importances.tsx";

const FIRST_COLUMNS = 15;
const MOST_NAMED = 8;

export function Features({ study, trees }: ViewProps): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const uses = useMemo(() => trees.map(({ tree }) => featureUse(tree)), [trees]);
  const used = columnsByUse(uses);
  if (used.length === 0) return <p className="note">No tree has a split, so none uses a feature.</p>;

  const shown = showsAll ? used : used.slice(0, FIRST_COLUMNS);
  const cells = shown.map((column) =>
    uses.map((use): MatrixCell | null => {
      const share = use.get(column);
      return share === undefined ? null : { text: formatShare(share), strength: 0.1 + 0.9 * share };
    }),
  );
  const unused = allColumnsOf(trees).slice(used.length);
  return (
    <>
      <Intro
        title="Which features the trees rely on"
        note="A tree can ask about a feature often and gain little by it. A blank means that it never asks."
      >
        {used.length > FIRST_COLUMNS && (
          <Switch label={`Show all ${formatCount(used.length)}`} checked={showsAll} onChange={setShowsAll} />
        )}
      </Intro>
      <div className="features">
        <Importances study={study} trees={trees} columns={shown} />
        <Tile title="How often it is asked">
          <p className="note">
            The share of training rows whose path through a tree asks about the feature
            {weightedBy(study.problem.weight)}. The root's feature is asked of every row.
          </p>
          <Scroller label="Use of features">
            <Matrix
              label="Use of each feature by each tree"
              rows={shown.map((label) => ({ label }))}
              columns={trees}
              cells={cells}
            />
          </Scroller>
        </Tile>
      </div>
      {unused.length > 0 && (
        <p className="note footnote">
          Used by no tree: {unused.length > MOST_NAMED ? countOf(unused.length, "feature") : listOf(unused)}.
        </p>
      )}
    </>
  );
}
