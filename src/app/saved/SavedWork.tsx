import { type ReactElement, useEffect, useRef, useTransition } from "react";
import { flushSync } from "react-dom";
import { countOf, formatCount } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { chooseFile } from "../shell/DropZone.tsx";
import { forget } from "../store/forget.ts";
import { loadRecent } from "../store/load-table.ts";
import { notifyError } from "../store/notices.ts";
import { usePage } from "../store/page.ts";
import { refreshRecents } from "../store/recents.ts";
import { keepAgain } from "../store/remember.ts";
import { nameOf, type Recent } from "../store/work.ts";
import { saveProject } from "./projects.ts";
import "./saved-work.css";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The tables that this browser keeps, and the way to and from a project file. */
export function SavedWork({ onClose }: { onClose: () => void }): ReactElement {
  const recents = usePage((state) => state.recents);
  const workId = usePage((state) => state.workId);
  const isLost = usePage((state) => state.isLost);
  const [isSaving, startSaving] = useTransition();
  const body = useRef<HTMLDivElement>(null);
  // The page hears only of tables that come and go, and not of each change to one.
  useEffect(() => void refreshRecents(), []);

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
        disabled={!workId}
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
            <Button onClick={keepAgain}>Try again</Button>
          </p>
        )}
        {recents.length === 0 ? (
          <p>Nothing is kept yet. Each table that you open will be listed here.</p>
        ) : (
          <ul aria-label="Recent tables">
            {recents.map((recent) => (
              <li key={recent.id} className="inline">
                <Summary recent={recent} isOpen={recent.id === workId} />
                <Button
                  aria-label={`Open ${nameOf(recent)}`}
                  onClick={() => {
                    onClose();
                    void loadRecent(recent);
                  }}
                >
                  Open
                </Button>
                <Button
                  variant="quiet"
                  aria-label={`Forget ${nameOf(recent)}`}
                  onClick={() => {
                    body.current?.focus(); // This button is about to go.
                    void forget(recent);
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

function Summary({ recent, isOpen }: { recent: Recent; isOpen: boolean }): ReactElement {
  const { shape, settings, trees, test, model, usedAt } = recent;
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
      <bdi>{nameOf(recent)}</bdi>
      {isOpen && <span className="saved-open">in this tab</span>}
      <p className="note">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
