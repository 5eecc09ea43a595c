import { writeLink } from "../../workspace/link.ts";
import type { Sample } from "../../workspace/samples.ts";
import type { Settings } from "../../workspace/settings.ts";
import { workspace } from "./workspace.ts";

/** Browsers refuse a page that rewrites its address much more often than this. */
const INTERVAL_MS = 350;

let resting = false;

/** Puts the settings in the address bar: at once, unless that has only just been done. */
export function updateAddress(): void {
  const { sample, settings } = workspace.state;
  const url = writeLink(new URL(location.href), {
    sample: sample?.id,
    settings: withoutPresets(settings, sample),
  });
  if (resting || url.href === location.href) return;
  history.replaceState(null, "", url);
  resting = true;
  setTimeout(() => {
    resting = false;
    updateAddress();
  }, INTERVAL_MS);
}

function withoutPresets(settings: Settings, sample: Sample | null): Settings {
  const presets = Object.entries(sample?.problem ?? {}).filter(
    ([name, value]) => JSON.stringify(settings[name as keyof Settings]) === JSON.stringify(value),
  );
  return { ...settings, ...Object.fromEntries(presets.map(([name]) => [name, undefined])) };
}
