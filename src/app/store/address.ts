import { findSample } from "../../workspace/samples.ts";
import { isSame } from "../../workspace/state.ts";
import { writeLink } from "./link.ts";
import type { Project } from "./project.ts";

/** Browsers refuse a page that keeps rewriting its address much more often than this. */
const INTERVAL_MS = 350;
/** So many changes in a row are still written at once, since a reload goes by the address. */
const BURST = 10;

export type AddressBar = Pick<Window, "location" | "history">;

/** Gives a function that makes the address say what `current` then is. */
export function addressWriter({ location, history }: AddressBar, current: () => Project): () => void {
  let restsUntil = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return function write() {
    clearTimeout(timer);
    const url = writeLink(new URL(location.href), withoutPresets(current()));
    if (url.href === location.href) return;
    const now = performance.now();
    if (restsUntil - now > BURST * INTERVAL_MS) {
      timer = setTimeout(write, INTERVAL_MS);
      return;
    }
    restsUntil = Math.max(restsUntil, now) + INTERVAL_MS;
    history.replaceState(null, "", url);
  };
}

/** A link to a sample starts from the sample's own target and exclusions. */
function withoutPresets(project: Project): Project {
  if (project.sample === undefined) return project;
  const { problem } = findSample(project.sample);
  const { target, exclude = [] } = project.settings;
  const settings = {
    ...project.settings,
    target: target === problem.target ? undefined : target,
    exclude: isSame(exclude, problem.exclude ?? []) ? undefined : exclude,
  };
  return { ...project, settings };
}
