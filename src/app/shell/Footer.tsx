import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { openDialog, tab, usePage, useWorkspace } from "../store/app.ts";
import { forget } from "../store/forget.ts";
import { nameOf } from "../store/project.ts";
import { openSaved } from "../store/ways-in.ts";
import "./footer.css";

export function Footer(): ReactElement {
  const sample = useWorkspace((state) => state.sample);
  const openId = usePage((state) => state.project?.id);
  const [latest, ...others] = usePage((state) => state.saved);
  return (
    <footer className="row note footer">
      <p>
        Everything runs in this browser.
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
      {latest && others.length === 0 && latest.id !== openId && (
        <Button small onClick={() => openSaved(tab, latest)}>
          Open it
        </Button>
      )}
      {others.length > 0 && (
        <Button small onClick={() => openDialog({ kind: "saved" })}>
          Show them
        </Button>
      )}
      {latest && (
        <Button small onClick={() => forget(tab)}>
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
