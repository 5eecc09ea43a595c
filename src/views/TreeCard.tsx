import { type ReactElement, type ReactNode, useId } from "react";
import { type FittedDiagramProps, TreeDiagram } from "./diagram/TreeDiagram.tsx";
import { InOrder } from "./text/InOrder.tsx";

export interface TreeCardProps extends Partial<FittedDiagramProps> {
  /** The learner's id. */
  learner: string;
  /** The learner's name. */
  label: string;
  description?: string;
  /** The name of the file that the tree was grown from. */
  source: string;
  state: "running" | "done" | "error";
  /** What MetaTree's network really ran on. */
  backend?: "webgpu" | "wasm";
  /** From 0 to 1, while running. */
  progress?: number;
  /** What is being waited for, while running. */
  status?: string;
  error?: string;
  /** The figure to compare trees by, such as `{ value: "96.1%", label: "test accuracy" }`. */
  score?: { value: string; label: string };
  /** Lesser figures for the footer, such as "4 leaves". */
  facts?: readonly string[];
  /** They go in the footer, before the learner's own warnings. */
  notes?: (string | undefined)[];
  /** A word or two beside the name, such as "Best". */
  badge?: string;
  /** The name of an earlier card that shows the same tree. */
  sameAs?: string;
  /** Buttons for the header. */
  actions?: ReactNode;
  /** Shown in place of the diagram. */
  body?: ReactNode;
  /** Buttons or notes for the footer. */
  children?: ReactNode;
}

const BACKEND_NAMES = { webgpu: "WebGPU", wasm: "WebAssembly" };

/** One learner's panel. While it runs again, its last tree stays in view, dimmed. */
export function TreeCard({ children, ...props }: TreeCardProps): ReactElement {
  const { learner, label, description, source, state, backend, progress, status, error } = props;
  const { tree, score, facts = [], badge, sameAs, actions, body } = props;
  const heading = useId();
  const notes = [
    ...new Set(Object.values(props.wrongWays ?? {})),
    ...(props.notes ?? []),
    ...(tree?.report?.warnings ?? []),
  ]
    .join(" ")
    .trim();
  return (
    <section
      className="box copse-card"
      aria-labelledby={heading}
      aria-busy={state === "running"}
      data-learner={learner}
      data-source={source}
      data-state={state}
      data-backend={backend}
      data-same={sameAs}
    >
      <header className="inline">
        <h2 className="ellipsis" id={heading} title={description}>
          {label}
        </h2>
        {badge && <span className="copse-badge">{badge}</span>}
        {score && state !== "error" && (
          <p className="copse-score">
            <strong>{score.value}</strong> {score.label}
          </p>
        )}
        {actions && <div className="copse-card-actions">{actions}</div>}
      </header>
      {state === "running" && (
        <progress className="thin-bar" value={progress} aria-label={`Growing the ${label} tree`} />
      )}
      <div className="copse-card-body" data-leaf={tree?.nodes.length === 1}>
        {state === "error" && (
          <p className="copse-card-error" role="alert">
            <InOrder>{error}</InOrder>
          </p>
        )}
        {state !== "error" &&
          tree &&
          (body ?? <TreeDiagram {...props} tree={tree} label={`${label} tree`} />)}
        {state === "running" && !tree && <p className="copse-card-status">{status ?? "Growing…"}</p>}
      </div>
      <footer className="row">
        <span>
          {sameAs && <strong>Same tree as {sameAs}. </strong>}
          {[...facts, ...(backend ? [BACKEND_NAMES[backend]] : [])].join(" · ")}
        </span>
        {children}
        {state === "done" && notes && (
          <p className="copse-card-notes">
            <InOrder>{notes}</InOrder>
          </p>
        )}
      </footer>
    </section>
  );
}
