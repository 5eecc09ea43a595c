import { type ReactElement, useEffect, useRef, useTransition } from "react";
import { flushSync } from "react-dom";
import { countOf, formatCount } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { chooseFile } from "../shell/DropZone.tsx";
import { notifyError, tab, usePage } from "../store/app.ts";
import { forget } from "../store/forget.ts";
import { nameOf } from "../store/project.ts";
import type { SavedProject } from "../store/storage.ts";
import { openSaved } from "../store/ways-in.ts";
import { saveProject } from "./projects.ts";
import "./saved-work.css";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The tables that this browser keeps, and the way to and from a project file. */
export function SavedWork({ onClose }: { onClose: () => void }): ReactElement {
  const saved = usePage((state) => state.saved);
  const openId = usePage((state) => state.project?.id);
  const isLost = usePage((state) => state.keeping === "lost");
  const [isSaving, startSaving] = useTransition();
  const body = useRef<HTMLDivElement>(null);
  // The page hears only of tables that come and go, and not of each change to one.
  useEffect(() => void tab.listAgain(), []);

  const footer = (
    <>
      <span className="note saved-hint">
        A project file holds the open table with its settings, trees, test file and model.
      </span>
      <Button
        onClick={() => {
          flushSync(onClose); // The picker is inert while a dialog is open.
          chooseFile();
        }}
      >
        Open a project
      </Button>
      <Button
        variant="primary"
        disabled={!openId}
        onClick={() => isSaving || startSaving(() => saveProject().catch(notifyError))}
      >
        {isSaving ? "Saving…" : "Save project"}
      </Button>
    </>
  );

  return (
    <Dialog title="Saved work" onClose={onClose} footer={footer}>
      <div className="stack saved-work" ref={body} tabIndex={-1}>
        {isLost && (
          <p className="inline saved-lost">
            The work in this tab is not being kept. Forget a table to make room, or save a project.
            <Button onClick={() => tab.keepAgain()}>Try again</Button>
          </p>
        )}
        {saved.length === 0 ? (
          <p>Nothing is kept yet. Each table that you open will be listed here.</p>
        ) : (
          <ul aria-label="Recent tables">
            {saved.map((project) => (
              <li key={project.id} className="inline">
                <Summary project={project} isOpen={project.id === openId} />
                <Button
                  aria-label={`Open ${nameOf(project)}`}
                  onClick={() => {
                    onClose();
                    void openSaved(tab, project);
                  }}
                >
                  Open
                </Button>
                <Button
                  variant="quiet"
                  aria-label={`Forget ${nameOf(project)}`}
                  onClick={() => {
                    body.current?.focus(); // This button is about to go.
                    void forget(tab, project);
                  }}
                >
                  Forget
                </Button>
              </li>
            ))}
          </ul>
        )}
        <p className="note">
          Copse keeps these in this browser until you forget them. A browser may clear them itself: Safari
          does after a week without a visit. Save what matters as a project file.
        </p>
      </div>
    </Dialog>
  );
}

function Summary({ project, isOpen }: { project: SavedProject; isOpen: boolean }): ReactElement {
  const { shape, settings, trees = [], test, model, usedAt } = project;
  const facts = [
    shape?.sheet,
    shape && `${formatCount(shape.rows)} × ${formatCount(shape.columns.length)}`,
    settings.target && `predicts ${settings.target}`,
    test && `tested on ${test.name}`,
    trees.length > 0 && `${countOf(trees.length, "tree")} of your own`,
    model?.name,
    TIME.format(usedAt),
  ];
  return (
    <div>
      <bdi>{nameOf(project)}</bdi>
      {isOpen && <span className="saved-open">in this tab</span>}
      <p className="note">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
