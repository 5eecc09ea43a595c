import { messageOf } from "../../core/input-error.ts";
import type { OptionValue } from "../../learners/learner.ts";
import type { Problem } from "../../study/problem.ts";
import { problemOf, type Settings } from "../../workspace/settings.ts";
import { refit, suspendFits } from "./fits.ts";
import { dismissErrors, notify } from "./notices.ts";
import { useApp } from "./state.ts";

let isChecking = false;

/** Refits the trees that the change affects. A change that leaves nothing to learn is undone, with the reason. */
export function changeSettings(change: Partial<Settings>): void {
  const settings = { ...useApp.getState().settings, ...change };
  if (!isChecking && !uncheckedProblem(settings)) {
    refit({ settings });
    return;
  }
  useApp.setState({ settings });
  if (!isChecking) checkProblem();
}

export function changeOption(learner: string, name: string, value: OptionValue): void {
  const { options } = useApp.getState().settings;
  changeSettings({ options: { ...options, [learner]: { ...options[learner], [name]: value } } });
}

/** One check at a time, since a worker cannot be interrupted in one. Changes made meanwhile share the next. */
async function checkProblem(): Promise<void> {
  isChecking = true;
  dismissErrors();
  suspendFits();
  for (let problem = uncheckedProblem(); problem; problem = uncheckedProblem()) {
    const { table } = useApp.getState();
    const isStillWanted = (): boolean =>
      table === useApp.getState().table && isSame(problem, uncheckedProblem());
    try {
      const study = await table?.query("describeProblem", problem);
      if (isStillWanted()) useApp.setState({ study });
    } catch (error) {
      if (!isStillWanted()) continue;
      notify({ tone: "error", text: messageOf(error) });
      useApp.setState(({ settings, study }) => ({ settings: { ...settings, ...study?.problem } }));
    }
  }
  isChecking = false;
  refit();
}

/** The problem that the settings ask for, if it is not the one being studied. */
function uncheckedProblem(settings = useApp.getState().settings): Problem | undefined {
  const { table, study } = useApp.getState();
  const problem = table ? problemOf(settings, table.info) : undefined;
  return isSame(problem, study?.problem) ? undefined : problem;
}

function isSame(a?: Problem, b?: Problem): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
