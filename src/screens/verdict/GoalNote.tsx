import type { ReactElement } from "react";
import { describeRareClass } from "../../study/wording.ts";
import { useShell, useWorkspace } from "../shell.ts";

/** Says why the scores are not plain accuracy, since the page chooses that by itself for a file with a rare class. */
export function GoalNote(): ReactElement | null {
  const { changeSettings } = useShell();
  const study = useWorkspace((state) => state.study);
  if (!study?.rareClass || study.metric !== "balancedAccuracy") return null;
  return (
    <p className="verdict-detail">
      {describeRareClass(study.rareClass, study.problem.weight)}, so the classes are treated alike.{" "}
      <button type="button" className="text-button" onClick={() => changeSettings({ costs: undefined })}>
        Use plain accuracy
      </button>
    </p>
  );
}
