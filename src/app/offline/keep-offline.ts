import { isGrowing } from "../../workspace/state.ts";
import { notify, workspace } from "../store/app.ts";

/** The longest that the copy waits for a verdict, once the first trees are in. */
const PATIENCE_MS = 5000;

/** Starts copying the app for use offline after the first trees and their verdict, so that it does not slow them. */
export function keepOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  navigator.serviceWorker.onmessage = offerNewRelease;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = workspace.store.subscribe((state) => {
    if (state.panels.length === 0 || isGrowing(state)) return;
    timer ??= setTimeout(start, PATIENCE_MS);
    if (state.findings?.outcome) start();
  });

  function start(): void {
    stop();
    clearTimeout(timer);
    // Where the browser refuses, as in a private window, the app works as before while online.
    navigator.serviceWorker.register("offline.js").catch(() => undefined);
  }
}

/** A service worker that takes over lists its release's files. This page is older if its script is not one of them. */
function offerNewRelease({ data }: MessageEvent<{ copseFiles?: string[] }>): void {
  if (!data?.copseFiles || data.copseFiles.includes(import.meta.url)) return;
  notify({
    tone: "info",
    until: "dismissed",
    text: "A new version of Copse is ready.",
    action: { label: "Reload", run: () => location.reload() },
  });
}
