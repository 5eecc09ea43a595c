import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ShellContext } from "../screens/shell.ts";
import { lazyExport } from "../ui/lazy-export.ts";
import "../views/views.css";
import "./page.css";
import { App } from "./App.tsx";
import { keepOffline } from "./offline/keep-offline.ts";
import { listenForFiles } from "./shell/listen-for-files.ts";
import { changeSettings, notifyError, tab, workspace } from "./store/app.ts";
import { followAddress } from "./store/follow-link.ts";
import { start } from "./store/start.ts";

const LeafDownloads = lazyExport(() => import("./inspect/LeafDownloads.tsx"), "LeafDownloads");

keepOffline();
listenForFiles();
// Unlike `hashchange`, this also tells of a step back to an address that differs only in its query.
addEventListener("popstate", () => followAddress(tab).catch(notifyError));
workspace.store.subscribe(({ table, sample }, before) => {
  if (table !== before.table) document.title = table && !sample ? `${table.source.name} · Copse` : "Copse";
});
start(tab).catch(notifyError);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <ShellContext value={{ workspace, changeSettings, LeafDownloads }}>
      <App />
    </ShellContext>
  </StrictMode>,
);
