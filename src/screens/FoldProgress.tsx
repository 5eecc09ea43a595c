import type { ReactElement } from "react";
import { TextButton } from "../ui/Button.tsx";
import { useShell, useWorkspace } from "./shell.ts";

interface FoldProgressProps {
  /** The work, as the start of a sentence. */
  doing: string;
  done: number;
  total: number;
}

/** How far some background work has got, with the button that stops it. */
export function FoldProgress({ doing, done, total }: FoldProgressProps): ReactElement {
  const { workspace } = useShell();
  const isStopped = useWorkspace((state) => state.isPaused);
  return (
    <span className="row fold-progress">
      {doing}
      <progress className="thin-bar" aria-label={doing} value={done} max={Math.max(total, 1)} />
      {total > 0 && <span>{`${isStopped ? "stopped at " : ""}${done} of ${total} folds`}</span>}
      <TextButton onClick={() => workspace.store.setState({ isPaused: !isStopped })}>
        {isStopped ? "Resume testing" : "Stop testing"}
      </TextButton>
    </span>
  );
}
