import type { ReactElement, ReactNode } from "react";
import { Note } from "../ui/Note.tsx";
import { InOrder } from "../views/text/InOrder.tsx";
import { useSize } from "../views/use-size.ts";

/** Any narrower, and its axes would leave it no room. */
const NARROWEST_CHART = 160;

/** A view's heading and what to make of it, with its controls beside them. */
export function Intro({
  title,
  note,
  children,
}: {
  title: string;
  note: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="row analysis-intro">
      <div>
        <h3>
          <InOrder>{title}</InOrder>
        </h3>
        <Note>{note}</Note>
      </div>
      {children && <div className="row analysis-controls">{children}</div>}
    </div>
  );
}

/** One learner's part of a view. */
export function Tile({
  title,
  figure,
  children,
}: {
  title: string;
  figure?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <figure className="analysis-tile">
      <figcaption className="row">
        <strong>{title}</strong>
        <span className="note ellipsis">{figure}</span>
      </figcaption>
      {children}
    </figure>
  );
}

/** Gives a chart the width that it may fill. The height is kept while there is no chart yet. */
export function Measured({
  height,
  children,
}: {
  height: number;
  children: (width: number) => ReactNode;
}): ReactElement {
  const [ref, size] = useSize();
  return (
    <div ref={ref} className="analysis-chart" style={{ height }}>
      {size && children(Math.max(size.width, NARROWEST_CHART))}
    </div>
  );
}

/** Lets a wide table scroll sideways, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scrolling box no focus unless asked.
    <section className="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Failure({ error }: { error?: string }): ReactNode {
  return (
    <Note className="note analysis-failure" role="alert">
      {error}
    </Note>
  );
}
