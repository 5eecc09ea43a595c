import { useShallow } from "zustand/react/shallow";
import { useWorkspace } from "../shell.ts";

/** A learner's place in the registry gives it the same colour and marker in every chart. The user's own trees follow. */
export function useStyles(): (tree: string) => number {
  const ids = useWorkspace(
    useShallow(({ learners, panels }) => [...learners, ...panels].map(({ id }) => id)),
  );
  return (tree) => ids.indexOf(tree);
}
