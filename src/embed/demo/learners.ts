import { InputError } from "../../core/input-error.ts";
import type { LearnerInfo } from "../../learners/learner.ts";
import type { Task } from "../../table/dataset.ts";
import type { Settings } from "../../workspace/settings.ts";

/** The learners that the author named, in that order, or else the usual ones that suit the task. */
export function chooseLearners(known: LearnerInfo[], settings: Settings, task: Task): LearnerInfo[] {
  const find = (id: string): LearnerInfo => {
    const learner = known.find((candidate) => candidate.id === id);
    if (learner) return learner;
    throw new InputError(
      `There is no learner named "${id}". Choose from ${known.map(({ id }) => id).join(", ")}.`,
    );
  };
  for (const [id, options] of Object.entries(settings.options)) {
    const names = find(id).options.map(({ name }) => name);
    const unknown = Object.keys(options).find((name) => !names.includes(name));
    if (unknown)
      throw new InputError(`${id} has no option "${unknown}". It has: ${names.join(", ") || "none"}.`);
  }
  if (settings.learners?.length === 0) throw new InputError("No learner is chosen. Choose at least one.");
  return (
    settings.learners?.map(find) ??
    known.filter(({ onByDefault, tasks }) => onByDefault && tasks.includes(task))
  );
}
