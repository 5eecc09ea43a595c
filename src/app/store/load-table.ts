import { InputError, messageOf } from "../../core/input-error.ts";
import type { Study } from "../../runtime/queries/fitting.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import { type Sample, sourceOfSample } from "../../workspace/samples.ts";
import { NO_COLUMN_SETTINGS, problemOf, type Settings } from "../../workspace/settings.ts";
import { refit } from "./fits.ts";
import { dismissErrors, notify } from "./notices.ts";
import { openDialog, type Panel, useApp } from "./state.ts";
import { workers } from "./workers.ts";

interface Load {
  name: string;
  source: TableSource | Promise<TableSource>;
  settings: Partial<Settings>;
  /** Settings from a link, which may have been made for another table. They win if they suit this one. */
  linked?: Partial<Settings>;
  sample?: Sample;
  /** Results from an earlier visit. Those that still answer the settings are not fitted again. */
  panels?: Panel[];
}

/** In bytes. A copy of anything larger would cost too much memory. */
const LARGEST_SNAPSHOT = 64e6;

let latest = new AbortController();

/**
 * Makes a file the page's table, and resolves to whether that worked. The trees on screen stay until it has
 * proved fit to learn from. Settings that name columns are cleared, unless they are among those given.
 */
export function loadTable(
  source: TableSource,
  settings: Partial<Settings> = {},
  restored: Pick<Load, "linked" | "panels"> = {},
): Promise<boolean> {
  return load({ name: source.name, source, settings, ...restored });
}

/** As `loadTable`, for a file on disk. */
export function loadFile(file: File): Promise<boolean> {
  return load({ name: file.name, source: snapshot(file), settings: {} });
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
    settings: { ...settings, ...NO_COLUMN_SETTINGS, ...sample.problem },
    linked: { ...sample.problem, ...settings },
    sample,
  });
}

export function cancelLoad(): void {
  latest.abort();
  useApp.setState({ reading: null });
}

async function load(request: Load): Promise<boolean> {
  const { name, sample = null, panels = [] } = request;
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const onProgress = (done?: number): void => useApp.setState({ reading: { name, done } });
  onProgress();

  let source: TableSource | undefined;
  let table: TableHandle | undefined;
  try {
    const known = useApp.getState().learners;
    const [fetched, learners] = await Promise.all([
      request.source,
      known.length > 0 ? known : workers.learners(),
    ]);
    source = fetched;
    table = await workers.open(source, { signal, onProgress });
    const { study, settings } = await firstStudy(table, request, signal);
    const previous = useApp.getState().table;
    if (previous) dismissErrors();
    refit({ learners, table, study, settings, sample, panels, reading: null });
    previous?.close();
    return true;
  } catch (error) {
    table?.close();
    if (!signal.aborted) refuse(name, error, source);
    return false;
  }
}

async function firstStudy(
  table: TableHandle,
  { settings: given, linked }: Load,
  signal: AbortSignal,
): Promise<{ study: Study; settings: Settings }> {
  const attempt = async (chosen: Partial<Settings>): ReturnType<typeof firstStudy> => {
    const settingsNow = (): Settings => ({ ...useApp.getState().settings, ...NO_COLUMN_SETTINGS, ...chosen });
    const study = await table.query("describeProblem", problemOf(settingsNow(), table.info), { signal });
    // The controls still work while the worker is busy.
    const isStale = JSON.stringify(study.problem) !== JSON.stringify(problemOf(settingsNow(), table.info));
    return isStale ? attempt(chosen) : { study, settings: settingsNow() };
  };
  if (!linked) return attempt(given);
  return attempt(linked).catch(async (error) => {
    if (!(error instanceof InputError)) throw error;
    const usual = await attempt(given);
    notify({
      tone: "warning",
      text: `The link's settings do not suit ${table.source.name}. ${error.message}`,
    });
    return usual;
  });
}

function refuse(name: string, error: unknown, source?: TableSource): void {
  useApp.setState({ reading: null });
  dismissErrors();
  const canReview = source && source.blob.size > 0;
  notify({
    tone: "error",
    text: `Could not use ${name}. ${messageOf(error)}`,
    action: canReview
      ? { label: "Review the file", run: () => openDialog({ kind: "data", source }) }
      : undefined,
  });
}
