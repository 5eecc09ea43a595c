import type { ReactElement } from "react";
import { useWorkspace } from "./shell.ts";
import "./unsuited.css";

/** A small panel for each learner that is switched on but cannot do the task, so that none just vanishes. */
export function UnsuitedLearners(): ReactElement | null {
  const unsuited = useWorkspace((state) => state.panels).filter(({ isUnsuited }) => isUnsuited);
  if (unsuited.length === 0) return null;
  return (
    <div className="unsuited">
      {unsuited.map(({ id, label, source, configuration, error }) => (
        <section
          key={id}
          className="note"
          aria-label={label}
          data-learner={configuration?.learner.id}
          data-source={source}
          data-state="error"
        >
          <h2>{label}</h2>
          <p>{error}</p>
        </section>
      ))}
    </div>
  );
}
