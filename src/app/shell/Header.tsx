import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { SAMPLES } from "../../workspace/samples.ts";
import { loadSample } from "../store/load-table.ts";
import { openDialog } from "../store/page.ts";
import { useWorkspace } from "../store/workspace.ts";
import { DropZone } from "./DropZone.tsx";
import logo from "./logo.svg";
import { ThemeMenu } from "./ThemeMenu.tsx";
import "./header.css";

export function Header(): ReactElement {
  const current = useWorkspace((state) => state.sample);
  const hasTable = useWorkspace((state) => state.table !== null);
  return (
    <header className="row header">
      <h1 className="inline">
        <img src={logo} alt="" width={24} height={24} />
        Copse
      </h1>
      <DropZone />
      <Button variant="quiet" className="header-elsewhere" onClick={() => openDialog({ kind: "elsewhere" })}>
        Paste or link
      </Button>
      <nav className="note samples" aria-label="Samples">
        <span aria-hidden="true">Try</span>
        {SAMPLES.map((sample) => (
          <Button
            key={sample.id}
            variant="quiet"
            title={sample.description}
            aria-current={sample === current}
            onClick={() => loadSample(sample)}
          >
            {sample.label}
          </Button>
        ))}
      </nav>
      <div className="header-tools">
        <Button variant="quiet" onClick={() => openDialog({ kind: "saved" })}>
          Saved work
        </Button>
        <Button disabled={!hasTable} onClick={() => openDialog({ kind: "embed" })}>
          Embed
        </Button>
        <ThemeMenu />
      </div>
    </header>
  );
}
