import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { forget } from "../store/forget.ts";
import { loadRecent } from "../store/load-table.ts";
import { openDialog, usePage } from "../store/page.ts";
import { nameOf } from "../store/work.ts";
import { useWorkspace } from "../store/workspace.ts";
import "./footer.css";

export function Footer(): ReactElement {
  const sample = useWorkspace((state) => state.sample);
  const workId = usePage((state) => state.workId);
  const [latest, ...others] = usePage((state) => state.recents);
  return (
    <footer className="row note footer">
      <p>
        Everything runs in this browser. Nothing is uploaded.
        {latest && (
          <>
            {" "}
            {others.length > 0 ? (
              `${others.length + 1} tables are`
            ) : (
              <>
                <bdi>{nameOf(latest)}</bdi> is
              </>
            )}{" "}
            kept here for your next visit.
          </>
        )}
      </p>
      {latest && others.length === 0 && latest.id !== workId && (
        <Button small onClick={() => loadRecent(latest)}>
          Open it
        </Button>
      )}
      {others.length > 0 && (
        <Button small onClick={() => openDialog({ kind: "saved" })}>
          Show them
        </Button>
      )}
      {latest && (
        <Button small onClick={() => forget()}>
          Forget my data
        </Button>
      )}
      <span className="row footer-links">
        {sample?.credit && (
          <span>
            Data:{" "}
            <a href={sample.credit.url} rel="noreferrer">
              {sample.credit.text}
            </a>
            , from vega-datasets
          </span>
        )}
        <a href="benchmark.html">Time the model</a>
        <a href="licenses.txt">Licences</a>
      </span>
    </footer>
  );
}
