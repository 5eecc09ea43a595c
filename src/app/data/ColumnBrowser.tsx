import { type ReactElement, type ReactNode, useState } from "react";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { Button } from "../../ui/Button.tsx";
import { Pager } from "../../ui/Pager.tsx";
import { TextField } from "../../ui/TextField.tsx";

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
  const [from, setFrom] = useState(0);
  if (columns.length <= FEW_COLUMNS) return <>{children(columns)}</>;

  const found = columns.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const start = from < found.length ? from : 0;
  return (
    <>
      <div className="row column-tools">
        <TextField
          label="Find a column"
          type="search"
          value={search}
          onChange={(text) => {
            setSearch(text);
            setFrom(0);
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
        <Pager from={start} size={PAGE} total={found.length} items="columns" onChange={setFrom} />
      </div>
      {children(found.slice(start, start + PAGE))}
    </>
  );
}
