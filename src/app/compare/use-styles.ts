import { useWorkspace } from "../store/workspace.ts";

/** A learner's place in the registry gives it the same colour and marker in every chart. */
export function useStyles(): (learner: string) => number {
  const learners = useWorkspace((state) => state.learners);
  return (learner) => learners.findIndex(({ id }) => id === learner);
}
