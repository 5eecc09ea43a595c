import type { ReactElement } from "react";
import { useWorkspace } from "./shell.ts";

/** One line for the learners that are switched on but cannot do the task, so that none just vanishes. */
export function UnsuitedLearners(): ReactElement | null {
  const unsuited = useWorkspace((state) => state.panels).filter(({ isUnsuited }) => isUnsuited);
  if (unsuited.length === 0) return null;
  return (
    <p className="note">
      Sitting out:
      {unsuited.map(({ id, label, source, configuration, error }, place) => (
        <span
          key={id}
          title={error}
          data-learner={configuration?.learner.id}
          data-source={source}
          data-state="error"
        >
          {` ${label}${error === unsuited[place + 1]?.error ? "," : `. ${error}`}`}
        </span>
      ))}
    </p>
  );
}
