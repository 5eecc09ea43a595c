import type { Settings } from "../../study/problem/settings.ts";
import { type Link, writeLink } from "../../workspace/link.ts";
import type { Sample } from "../../workspace/samples.ts";
import { isSame } from "../../workspace/state.ts";
import { usePage } from "./page.ts";
import { readingOf } from "./work.ts";
import { workspace } from "./workspace.ts";

/** Browsers refuse a page that keeps rewriting its address much more often than this. */
const INTERVAL_MS = 350;
/** So many changes in a row are still written at once, since a reload goes by the address. */
const BURST = 10;

let restsUntil = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Makes the address say what is on the page. */
export function updateAddress(): void {
  clearTimeout(timer);
  const url = writeLink(new URL(location.href), linkOnPage());
  if (url.href === location.href) return;
  const now = performance.now();
  if (restsUntil - now > BURST * INTERVAL_MS) {
    timer = setTimeout(updateAddress, INTERVAL_MS);
    return;
  }
  restsUntil = Math.max(restsUntil, now) + INTERVAL_MS;
  history.replaceState(null, "", url);
}

function linkOnPage(): Link {
  const { table, sample, settings } = workspace.state;
  const { file, test, model, awaited } = usePage.getState();
  if (!table) return awaited ?? { settings: {} };
  return {
    sample: sample?.id,
    file,
    test,
    model,
    read: readingOf(table.source),
    settings: sample ? departuresFrom(sample, settings) : settings,
  };
}

/** A link to a sample starts from the sample's own target and exclusions. */
function departuresFrom({ problem }: Sample, settings: Settings): Settings {
  const { target, exclude = [] } = settings;
  return {
    ...settings,
    target: target === problem.target ? undefined : target,
    exclude: isSame(exclude, problem.exclude ?? []) ? undefined : exclude,
  };
}
