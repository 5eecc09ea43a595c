import type { ReactElement } from "react";
import { formatCount } from "../tree/format.ts";
import { Button } from "./Button.tsx";

interface PagerProps {
  /** The first item on show, counting from 0. */
  from: number;
  size: number;
  total: number;
  /** What is counted, in the plural. */
  items: string;
  onChange: (from: number) => void;
}

/** Says which part of a long list is on show, and moves along it. */
export function Pager({ from, size, total, items, onChange }: PagerProps): ReactElement {
  const end = Math.min(from + size, total);
  return (
    <span className="row note pager">
      <span role="status">
        {total > 0 ? `${formatCount(from + 1)}–${formatCount(end)} of ${formatCount(total)}` : "No"} {items}
      </span>
      {total > size && (
        <>
          <Button small disabled={from === 0} onClick={() => onChange(from - size)}>
            Previous
          </Button>
          <Button small disabled={end === total} onClick={() => onChange(end)}>
            Next
          </Button>
        </>
      )}
    </span>
  );
}
