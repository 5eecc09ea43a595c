import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ShellContext } from "../screens/shell.ts";
import { notifyError } from "./store/notices.ts";
import "../views/views.css";
import "./page.css";
import { App } from "./App.tsx";
import { keepOffline } from "./offline/keep-offline.ts";
import { listenForFiles } from "./shell/listen-for-files.ts";
import { start } from "./store/start.ts";
import { changeSettings, workspace } from "./store/workspace.ts";

keepOffline();
listenForFiles();
start().catch(notifyError);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <ShellContext value={{ workspace, changeSettings }}>
      <App />
    </ShellContext>
  </StrictMode>,
);
