import { InputError } from "../../core/input-error.ts";
import type { TableInfo, TableSource } from "../../runtime/workers/protocol.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import { type FileId, type Link, onlyGiven } from "../../workspace/link.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import { fingerprintOf } from "./fingerprint.ts";

/** In bytes. A copy of anything larger would cost too much memory. */
const LARGEST_SNAPSHOT = 64e6;

/** A table and all that the user has done with it: what a link says, and the trees that no link can hold. */
export interface Work extends Link {
  trees: OwnTree[];
}

export interface HeldFile extends FileId {
  blob: Blob;
}

/** Work with the contents of its files. */
export interface Project extends Work {
  file?: HeldFile;
  test?: HeldFile;
  model?: HeldFile;
}

/** One table's record in the browser's storage. */
export interface Recent extends Work {
  format: number;
  id: string;
  usedAt: number;
  /** Unknown for migrated work, until it is opened. */
  shape?: Shape;
  /** The fingerprints of its file and of every test file and model that it has had, which a link may ask for again. */
  files: string[];
}

interface Shape {
  rows: number;
  columns: string[];
  sheet?: string;
}

export function shapeOf({ rows, columns, sheet }: TableInfo): Shape {
  return { rows, columns: columns.map(({ name }) => name), sheet };
}

/** Two files are one table if they have the same name and contents. Each sheet of a workbook is a table of its own. */
export function idOf({ file, sample, read }: Omit<Link, "settings">): string {
  return file ? JSON.stringify([file.fingerprint, file.name, read?.sheet]) : `sample ${sample}`;
}

export function nameOf({ file, sample }: Link): string {
  return file?.name ?? `${sample}.csv`;
}

/** A sample with nothing but settings is not worth keeping, since its address says it all. */
export function isOwn({ file, test, model, read, trees }: Work): boolean {
  return Boolean(file ?? test ?? model ?? read) || trees.length > 0;
}

/** The options for reading that the user has set, if there are any. */
export function readingOf({ options = {} }: TableSource): ReadOverrides | undefined {
  const read = onlyGiven(options);
  return Object.keys(read).length > 0 ? read : undefined;
}

export function withoutBlobs({ file, test, model, ...work }: Project): Work {
  const [fileId, testId, modelId] = [file, test, model].map(
    (held) => held && { name: held.name, fingerprint: held.fingerprint },
  );
  return { ...work, file: fileId, test: testId, model: modelId };
}

/** Takes a copy, since a file is read again for each worker and each override, by when the user may have saved over it. */
export async function hold(name: string, given: Blob): Promise<HeldFile> {
  try {
    const blob = given.size > LARGEST_SNAPSHOT ? given : await new Response(given.stream()).blob();
    return { name, blob, fingerprint: await fingerprintOf(blob) };
  } catch (cause) {
    throw new InputError("It is a folder, or a file that the browser may not read. Choose another file.", {
      cause,
    });
  }
}

/** A three-way merge: whatever either side has added to `base` or removed from it holds. */
export function mergeTrees(ours: OwnTree[], theirs: OwnTree[], base: OwnTree[] = []): OwnTree[] {
  const [inOurs, inTheirs, inBase] = [ours, theirs, base].map((trees) => {
    const keys = new Set(trees.map(keyOf));
    return (tree: OwnTree): boolean => keys.has(keyOf(tree));
  });
  return [
    ...ours.filter((tree) => inTheirs(tree) || !inBase(tree)),
    ...theirs.filter((tree) => !inOurs(tree) && !inBase(tree)),
  ];
}

function keyOf({ name, tree }: OwnTree): string {
  return JSON.stringify([name, tree]);
}
