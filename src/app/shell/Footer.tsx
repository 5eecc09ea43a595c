import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { Note } from "../../ui/Note.tsx";
import { tab, usePage, useWorkspace } from "../store/app.ts";
import { forget } from "../store/forget.ts";
import { nameOf } from "../store/project.ts";
import "./footer.css";

export function Footer(): ReactElement {
  const sample = useWorkspace((state) => state.sample);
  const saved = usePage((state) => state.saved);
  const kept = saved.length === 1 ? `${nameOf(saved[0])} is` : `${saved.length} tables are`;
  return (
    <footer className="row note footer">
      <Note>
        Everything runs in this browser. {saved.length > 0 && `${kept} kept here for your next visit.`}
      </Note>
      {saved.length > 0 && (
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
