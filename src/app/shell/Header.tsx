import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { SAMPLES } from "../../workspace/samples.ts";
import { openDialog, tab, useWorkspace } from "../store/app.ts";
import { openSample } from "../store/ways-in.ts";
import { DropZone } from "./DropZone.tsx";
import logo from "./logo.svg";
import { useTheme } from "./use-theme.ts";
import "./header.css";

export function Header(): ReactElement {
  const current = useWorkspace((state) => state.sample);
  const samples = SAMPLES.map((sample) => ({
    label: sample.label,
    hint: sample.description,
    checked: sample === current,
    onSelect: () => openSample(tab, sample),
  }));
  const more = [
    { label: "Paste or link a table…", onSelect: () => openDialog({ kind: "elsewhere" }) },
    ...useTheme(),
  ];
  return (
    <header className="row header">
      <h1 className="inline">
        <img src={logo} alt="" width={24} height={24} />
        Copse
      </h1>
      <p>Grows decision trees from your table, and tells you which to trust. Nothing leaves this machine.</p>
      <DropZone />
      <Menu label="Samples" items={samples} />
      <nav className="inline" aria-label="Your work and help">
        <Button variant="quiet" onClick={() => openDialog({ kind: "saved" })}>
          Saved work
        </Button>
        <a className="button button-quiet" href="manual/index.html" target="_blank" rel="noopener">
          Manual
        </a>
        <Menu label="More" icon="more" variant="quiet" items={more} />
      </nav>
    </header>
  );
}
