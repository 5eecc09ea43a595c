// Tabs for a test, with no browser. They share one IndexedDB, and hear each other.
import "fake-indexeddb/auto";
import { nextTask } from "../../core/pacer.ts";
import { testWorkers } from "../../runtime/workers/test-jobs.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { start } from "./start.ts";
import { deleteProjects, listProjects } from "./storage.ts";
import { type Browser, Tab } from "./tab.ts";

const tabs = new Set<Tab>();

/** `query` is the address from its `?` on, or a whole one. */
export async function openTab(query = "?sample=xor&learners=cart", persist = () => {}): Promise<Tab> {
  const location = { href: new URL(query, "https://example.org/").href };
  const history = {
    replaceState: (state: unknown, _: string, url?: URL) => {
      Object.assign(history, { state });
      if (url) location.href = url.href;
    },
  };
  const postMessage = (data: unknown): void => {
    for (const { browser } of tabs)
      if (browser !== tab.browser) browser.otherTabs.onmessage?.call(null as never, { data } as MessageEvent);
  };
  const browser = { location, history, otherTabs: { postMessage }, engine: "test", runModel() {}, persist };
  const tab = new Tab(new Workspace(testWorkers()), browser as unknown as Browser);
  tabs.add(tab);
  await start(tab);
  await atRest();
  return tab;
}

export function closeTab(tab: Tab): void {
  tabs.delete(tab);
  tab.workspace.close();
}

export async function closeAll(): Promise<void> {
  tabs.forEach(closeTab);
  await deleteProjects();
}

/** Resolves once every tab has its trees, and storage has all that they wrote. */
export async function atRest(): Promise<void> {
  do {
    await nextTask();
    for (const tab of tabs) await tab.workspace.settled();
    await listProjects();
  } while ([...tabs].some((tab) => tab.workspace.state.reading));
}
