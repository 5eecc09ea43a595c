import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { usePage, useWorkspace } from "../store/app.ts";
import type { Project } from "../store/project.ts";
import { chooseFile } from "./DropZone.tsx";
import "./file-request.css";
import "./trees.css";

/** Fills the page until there is a table. */
export function Welcome(): ReactElement {
  const isBusy = useWorkspace((state) => state.reading !== null);
  const awaited = usePage((state) => state.awaited);
  if (awaited && !isBusy) return <FileRequest link={awaited} />;
  return (
    <p className="placeholder">
      {isBusy
        ? "Getting ready…"
        : "Drop a CSV, Excel or Parquet file anywhere on this page, or try a sample."}
    </p>
  );
}

/** Fills the page while a link waits for its table. */
function FileRequest({ link: { file, test, model, settings } }: { link: Project }): ReactElement {
  const { target, weight, splitBy, exclude } = settings;
  const facts = [
    ["Predicts", target],
    ["Weights", weight],
    [`Split by ${splitBy?.kind}`, splitBy?.column],
    ["Leaves out", exclude?.join(", ")],
    ["Test file", test?.name],
    ["Model", model?.name],
  ].filter(([, value]) => value);
  return (
    <section className="box file-request" aria-labelledby="file-request">
      <h2 id="file-request">This link needs {file ? <bdi>{file.name}</bdi> : "its table"}</h2>
      <p>
        A link holds settings, never data, and this browser does not have the file. Drop it anywhere on this
        page.
      </p>
      {facts.length > 0 && (
        <dl>
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <Button variant="primary" onClick={chooseFile}>
        Choose the file
      </Button>
    </section>
  );
}
