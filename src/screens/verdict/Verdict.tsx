import { type ReactElement, type ReactNode, Suspense } from "react";
import { describeSetAside } from "../../study/problem/changes.ts";
import { NO_GOAL } from "../../study/problem/goal-options.ts";
import { describeRareClass } from "../../study/wording.ts";
import { TextButton } from "../../ui/Button.tsx";
import { lazyExport } from "../../ui/lazy-export.ts";
import { Note } from "../../ui/Note.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { isGrowing } from "../../workspace/state.ts";
import { useShell, useWorkspace } from "../shell.ts";
import { GuardNotes } from "./GuardNotes.tsx";
import "./verdict.css";

// The statistics are a download of their own, which starts only once there is a tree on screen.
const Finding = lazyExport(() => import("./Finding.tsx"), "Finding");

/** Answers the page's one question: which tree should I use, and is the difference real? */
export function Verdict({ children }: { children?: ReactNode }): ReactElement {
  const comparison = useWorkspace((state) => state.comparison);
  const isUnfinished = useWorkspace(isGrowing);
  const setAside = useWorkspace(({ settings }) => describeSetAside(settings));
  const hasHadTree = useLatest(comparison) !== undefined;
  const waiting = (
    <p className="verdict-waiting">
      {isUnfinished || comparison ? "Growing the trees…" : "There is no tree to judge."}
    </p>
  );
  return (
    <section className="row verdict" aria-label="Verdict">
      <div className="verdict-text" aria-live="polite">
        <Suspense fallback={waiting}>{hasHadTree ? <Finding waiting={waiting} /> : waiting}</Suspense>
        <GoalNote />
        <GuardNotes />
        <Note className="verdict-caution">{setAside}</Note>
      </div>
      {children}
    </section>
  );
}

/** Says why the scores are not plain accuracy, since the page chooses that by itself for a file with a rare class. */
function GoalNote(): ReactElement | null {
  const { changeSettings } = useShell();
  const study = useWorkspace((state) => state.study);
  if (!study?.rareClass || study.metric !== "balancedAccuracy") return null;
  return (
    <Note>
      {describeRareClass(study.rareClass, study.problem.weight)}, so the classes are treated alike.{" "}
      <TextButton onClick={() => changeSettings({ ...NO_GOAL, goal: "accuracy" })}>
        Use plain accuracy
      </TextButton>
    </Note>
  );
}
