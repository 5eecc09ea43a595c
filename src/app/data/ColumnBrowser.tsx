import { type ReactElement, type ReactNode, useState } from "react";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { formatCount } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";

const PAGE = 50;
const FEW_COLUMNS = 12;

interface ColumnBrowserProps {
  columns: ColumnPreview[];
  /** Offers to use, or leave out, all the columns that match the search. */
  onUse?: (columns: ColumnPreview[], use: boolean) => void;
  children: (shown: ColumnPreview[]) => ReactNode;
}

/** Search and pages for a wide table, which may have 5,000 columns. A narrow one is shown whole. */
export function ColumnBrowser({ columns, onUse, children }: ColumnBrowserProps): ReactElement {
  const [search, setSearch] = useState("");
  const [page, setPage] = useState(0);
  if (columns.length <= FEW_COLUMNS) return <>{children(columns)}</>;

  const found = columns.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const start = page * PAGE < found.length ? page * PAGE : 0;
  const end = Math.min(start + PAGE, found.length);
  return (
    <>
      <div className="row column-tools">
        <input
          className="control"
          type="search"
          aria-label="Find a column"
          placeholder="Find a column"
          value={search}
          onChange={({ target }) => {
            setSearch(target.value);
            setPage(0);
          }}
        />
        {onUse && (
          <>
            <Button variant="quiet" onClick={() => onUse(found, true)}>
              Use {search ? "these" : "all"}
            </Button>
            <Button variant="quiet" onClick={() => onUse(found, false)}>
              Leave out {search ? "these" : "all"}
            </Button>
          </>
        )}
        {found.length > PAGE && (
          <span className="row note column-pages">
            {formatCount(start + 1)}–{formatCount(end)} of {formatCount(found.length)}
            <Button disabled={start === 0} onClick={() => setPage(start / PAGE - 1)}>
              Previous
            </Button>
            <Button disabled={end === found.length} onClick={() => setPage(start / PAGE + 1)}>
              Next
            </Button>
          </span>
        )}
      </div>
      {found.length > 0 ? (
        children(found.slice(start, end))
      ) : (
        <p className="note">No column has that in its name.</p>
      )}
    </>
  );
}
