// The one model of the user's work. A link, a project file and the browser's record of a table each hold some of it.
import { InputError } from "../../core/input-error.ts";
import type { Settings } from "../../study/problem/settings.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import { fingerprintOf } from "./fingerprint.ts";

/** In bytes. A copy of anything larger would cost too much memory. */
const LARGEST_SNAPSHOT = 64e6;

/** A file of the user's own. A link or a record only names it, and has no `blob`. */
export interface UserFile {
  name: string;
  /** Of its contents. */
  fingerprint: string;
  blob?: Blob;
}

/** A table, and all that the user has done with it. */
export interface Project {
  sample?: string;
  file?: UserFile;
  read?: ReadOverrides;
  /** The file that the trees are scored on, unless rows are held out. */
  test?: UserFile;
  /** MetaTree's, unless it is the shipped one. */
  model?: UserFile;
  settings: Partial<Settings>;
  trees?: OwnTree[];
  /** Its key in the browser's storage. This and `shape` are known once it has been opened here. */
  id?: string;
  shape?: { rows: number; columns: string[]; sheet?: string };
}

/** The key for a new record. Two files are one table if they have the same name and contents, and each sheet is one. */
export function idOf({ file, sample, read }: Partial<Project>): string {
  return file ? JSON.stringify([file.fingerprint, file.name, read?.sheet]) : `sample ${sample}`;
}

export function isSameFile(a: Partial<Project>, b: Partial<Project>): boolean {
  return idOf({ ...a, read: undefined }) === idOf({ ...b, read: undefined });
}

export function sheetOf({ read, shape }: Project): string | undefined {
  return read?.sheet ?? shape?.sheet;
}

export function nameOf({ file, sample }: Project): string {
  return file?.name ?? `${sample}.csv`;
}

/** A sample with nothing but settings is not worth keeping, since its address says it all. */
export function isOwn({ file, test, model, read, trees, settings }: Project): boolean {
  return Boolean(file ?? test ?? model ?? read ?? settings.report ?? settings.places ?? trees?.length);
}

/** The options for reading that are set, if there are any. */
export function readingOf(options: ReadOverrides = {}): ReadOverrides | undefined {
  const set = Object.entries(options).filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

export function withoutBlobs(project: Project): Project {
  const [file, test, model] = [project.file, project.test, project.model].map(
    (held) => held && { name: held.name, fingerprint: held.fingerprint },
  );
  return { ...project, file, test, model };
}

/** Takes a copy, since a file is read again for each worker and each override, by when the user may have saved over it. */
export async function hold(name: string, given: Blob): Promise<Required<UserFile>> {
  try {
    const blob = given.size > LARGEST_SNAPSHOT ? given : await new Response(given.stream()).blob();
    return { name, blob, fingerprint: await fingerprintOf(blob) };
  } catch (cause) {
    throw new InputError("It is a folder, or a file that the browser may not read. Choose another file.", {
      cause,
    });
  }
}
