import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { notifyError } from "./store/notices.ts";
import "../views/views.css";
import "./page.css";
import { App } from "./App.tsx";
import { keepOffline } from "./offline/keep-offline.ts";
import { start } from "./store/start.ts";

keepOffline();
start().catch(notifyError);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
