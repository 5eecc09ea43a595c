import type { ReactElement } from "react";
import { formatCount } from "../../tree/format.ts";
import { figuresOf, formatDuration } from "../../views/trial-figures.ts";
import type { Panel } from "../../workspace/state.ts";
import type { SessionState } from "./session.ts";
import "./scores.css";

export function Scores({ state: { panels } }: { state: SessionState }): ReactElement {
  const trial = panels.findLast(({ fitted }) => fitted)?.fitted?.trial;
  const measure = (trial && figuresOf(trial).score?.label) ?? "score";
  return (
    <table className="scores">
      <thead>
        <tr>
          <th scope="col">Learner</th>
          <th scope="col">{measure[0].toUpperCase() + measure.slice(1)}</th>
          <th scope="col">Leaves</th>
          <th scope="col">Time</th>
        </tr>
      </thead>
      <tbody>
        {panels.map((panel) => (
          <tr
            key={panel.id}
            data-learner={panel.configuration?.learner.id}
            data-source={panel.source}
            data-state={panel.state}
            data-backend={panel.fitted?.backend}
          >
            <th scope="row">
              {panel.label}
              {!panel.configuration && <small>{panel.note}</small>}
            </th>
            <Figures {...panel} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Figures({ state, fitted, error, configuration }: Panel): ReactElement {
  if (state !== "done" || !fitted) return <td colSpan={3}>{error ?? "Growing…"}</td>;
  const { trial } = fitted;
  return (
    <>
      <td>{figuresOf(trial).score?.value}</td>
      <td>{formatCount(trial.leaves)}</td>
      <td>{configuration && formatDuration(trial.ms)}</td>
    </>
  );
}
