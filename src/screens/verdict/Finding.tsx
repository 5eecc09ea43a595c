import { type ReactElement, useEffect } from "react";
import { TextButton } from "../../ui/Button.tsx";
import { Note } from "../../ui/Note.tsx";
import { hasReference, keepComparing } from "../../workspace/comparing.ts";
import { isGrowing } from "../../workspace/state.ts";
import { FoldProgress } from "../FoldProgress.tsx";
import { useShell, useWorkspace } from "../shell.ts";

/** The verdict. Once it is on the page, the trees are compared whenever they change. */
export function Finding({ waiting }: { waiting: ReactElement }): ReactElement {
  const { workspace, changeSettings } = useShell();
  useEffect(() => keepComparing(workspace), [workspace]);
  const findings = useWorkspace((state) => state.findings);
  const isUnfinished = useWorkspace(isGrowing);
  const hasForest = useWorkspace(hasReference);
  if (!findings) return waiting;

  const isFinished = Boolean(findings.error ?? (hasForest ? findings.reference : findings.outcome));
  const { kind, headline, evidence, cautions } = findings.verdict;
  return (
    <div data-verdict={kind} data-finished={isFinished}>
      <Note className="verdict-headline">
        <strong>{headline.stress}</strong>
        {headline.rest}
      </Note>
      <Note aria-live="off">
        {evidence ||
          (isUnfinished ? (
            "Other trees are still growing."
          ) : (
            <FoldProgress {...findings} doing="Testing whether that is real" />
          ))}
      </Note>
      {cautions.map(({ text, remedy }) => (
        <Note key={text} className="verdict-caution">
          {text}{" "}
          {remedy && <TextButton onClick={() => changeSettings(remedy.change)}>{remedy.label}</TextButton>}
        </Note>
      ))}
    </div>
  );
}
