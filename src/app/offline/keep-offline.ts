import { workspace } from "../store/workspace.ts";

/** Starts copying the app for use offline once the first trees are all in, so that it never competes with them. */
export function keepOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  const stop = workspace.store.subscribe(({ panels }) => {
    if (panels.length === 0 || panels.some(({ state }) => state === "running")) return;
    const backend = panels.find(({ fitted }) => fitted?.backend)?.fitted?.backend;
    if (!backend && navigator.serviceWorker.controller) return;
    stop();
    // Where the browser refuses, as in a private window, the app works as before while online.
    navigator.serviceWorker.register(`offline.js?backend=${backend ?? "wasm"}`).catch(() => undefined);
  });
}
