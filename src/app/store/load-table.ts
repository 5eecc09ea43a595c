import { InputError, messageOf } from "../../core/input-error.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { NO_LIMITS } from "../../study/configuration.ts";
import { type Sample, sourceOfSample } from "../../workspace/samples.ts";
import { NO_COLUMN_SETTINGS, type Settings } from "../../workspace/settings.ts";
import type { Opening } from "../../workspace/workspace.ts";
import { dismissErrors, notify } from "./notices.ts";
import { openDialog } from "./page.ts";
import { workspace } from "./workspace.ts";

/** In bytes. A copy of anything larger would cost too much memory. */
const LARGEST_SNAPSHOT = 64e6;

/** Makes a file the page's table, and resolves to whether that worked. A refusal becomes a notice. */
async function load(opening: Opening): Promise<boolean> {
  try {
    return await workspace.open({ fallback: withoutLimits(opening), ...opening });
  } catch (error) {
    const source = await Promise.resolve(opening.source).catch(() => undefined);
    const review = source?.blob.size ? () => openDialog({ kind: "data", source }) : undefined;
    dismissErrors();
    notify({
      tone: "error",
      text: `Could not use ${opening.name}. ${messageOf(error)}`,
      action: review && { label: "Review the file", run: review },
    });
    return false;
  }
}

export function loadTable(source: TableSource, more?: Omit<Opening, "name" | "source">): Promise<boolean> {
  return load({ name: source.name, source, ...more });
}

export function loadFile(file: File): Promise<boolean> {
  return load({ name: file.name, source: snapshot(file), isNew: true });
}

/** The file is read again for each worker and each override, by when the user may have saved over it. */
async function snapshot(file: File): Promise<TableSource> {
  if (file.size > LARGEST_SNAPSHOT) return { name: file.name, blob: file };
  try {
    return { name: file.name, blob: await new Response(file.stream()).blob() };
  } catch (cause) {
    throw new InputError("It is a folder, or a file that the browser may not read. Choose a CSV file.", {
      cause,
    });
  }
}

export function loadSample(sample: Sample, settings: Partial<Settings> = {}): Promise<boolean> {
  return load({
    name: sample.label,
    source: sourceOfSample(sample),
    settings: { ...sample.problem, ...settings },
    fallback: insteadOfLink(`${sample.id}.csv`, { ...settings, ...NO_COLUMN_SETTINGS, ...sample.problem }),
    sample,
  });
}

/** For a link that may have been made for another table. */
export function insteadOfLink(name: string, settings: Partial<Settings>): Opening["fallback"] {
  const onUse = (reason: string): void =>
    notify({ tone: "warning", text: `The link's settings do not suit ${name}. ${reason}` });
  return { settings: { ...settings, ...NO_LIMITS }, onUse };
}

/** A limit that was set for a larger table must not keep a smaller one from opening. */
function withoutLimits({ name, settings }: Opening): Opening["fallback"] {
  if (workspace.state.settings.minLeaf === undefined) return undefined;
  const onUse = (reason: string): void =>
    notify({ tone: "warning", text: `${name} opened without the limit on rows in a leaf. ${reason}` });
  return { settings: { ...settings, minLeaf: undefined }, onUse };
}
