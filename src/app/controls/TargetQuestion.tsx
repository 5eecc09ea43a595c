import type { ReactElement } from "react";
import { targetChange } from "../../study/problem/changes.ts";
import { Button } from "../../ui/Button.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { changeSettings, useWorkspace } from "../store/app.ts";

/** Shown for a new file in which no column stands out as the target, until the user chooses one. */
export function TargetQuestion(): ReactElement | null {
  const guess = useWorkspace((state) => state.guess);
  const settings = useWorkspace((state) => state.settings);
  if (!guess) return null;
  const [target] = guess.columns;
  return (
    <section className="row box target-question" aria-label="Choice of column to predict">
      <strong>What do you want to predict?</strong>
      {guess.columns.map((name) => (
        <Button
          key={name}
          small
          variant={name === target ? "primary" : undefined}
          onClick={() => changeSettings(targetChange(settings, name, target))}
        >
          <bdi className="ellipsis">{name}</bdi>
        </Button>
      ))}
      <span>
        or any column under Target. The trees below are for the first. <InOrder>{guess.passedOver}</InOrder>
      </span>
    </section>
  );
}
