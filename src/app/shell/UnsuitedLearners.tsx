import type { ReactElement } from "react";
import { isSwitchedOn } from "../../workspace/settings.ts";
import { useApp } from "../store/state.ts";
import "./trees.css";

/** A small panel for each learner that is switched on but cannot do the task, so that none just vanishes. */
export function UnsuitedLearners(): ReactElement | null {
  const learners = useApp((state) => state.learners);
  const settings = useApp((state) => state.settings);
  const task = useApp((state) => state.study?.task);
  const source = useApp((state) => state.table?.source.name);
  const unsuited = learners.filter(
    (learner) => task && isSwitchedOn(learner, settings) && !learner.tasks.includes(task),
  );
  if (unsuited.length === 0) return null;
  return (
    <div className="unsuited">
      {unsuited.map(({ id, label, tasks }) => (
        <section key={id} aria-label={label} data-learner={id} data-source={source} data-state="error">
          <h2>{label}</h2>
          <p>
            Does {tasks.join(" and ")} only, not {task}.
          </p>
        </section>
      ))}
    </div>
  );
}
