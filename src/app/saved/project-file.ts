import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { sum } from "d3-array";
import { getDotPath, safeParse } from "valibot";
import { InputError, messageOf } from "../../core/input-error.ts";
import { LIMITS } from "../../table/limits.ts";
import { type FileEntry, openZip, unpack, ZipError } from "../../table/readers/bytes/zip.ts";
import { loadTree } from "../../tree/file.ts";
import type { Tree } from "../../tree/tree.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import { fingerprintOf } from "../store/fingerprint.ts";
import { formerReading } from "../store/migrate.ts";
import { type Project, type UserFile, withoutBlobs } from "../store/project.ts";
import { projectSchema } from "./project-schema.ts";

/** Every later release must open files of this format, and of format 1, which is the same without a test file. */
const FORMAT = 2;
const [MANIFEST, TABLE, TEST, MODEL] = ["project.json", "table", "test", "model.onnx"];
/** In bytes. It has to be held twice over: as text, and as what the text says. */
const LARGEST_MANIFEST = LIMITS.bytes / 2;

/** A zip archive of all that is the user's on the page. */
export async function packProject(project: Project): Promise<Blob> {
  const { file, test, model } = project;
  // A project that came from storage has that record's fields too, such as a format of its own.
  const { sample, read, settings, trees, ...named } = withoutBlobs(project);
  const fields = { sample, file: named.file, test: named.test, model: named.model, read, settings, trees };
  const manifest = new Blob([JSON.stringify({ format: FORMAT, ...fields }, null, 2)]);
  const parts = { [MANIFEST]: manifest, [TABLE]: file?.blob, [TEST]: test?.blob, [MODEL]: model?.blob };
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  // Weights do not compress.
  for (const [name, blob] of Object.entries(parts))
    if (blob) await zip.add(name, new BlobReader(blob), name === MODEL ? { level: 0 } : {});
  return zip.close();
}

/** Throws an `InputError` that names the fault unless all of the project is sound. */
export async function unpackProject(archive: Blob): Promise<Project> {
  try {
    return await projectOf(await openZip(archive));
  } catch (cause) {
    throw cause instanceof ZipError ? damaged(cause.message) : cause;
  }
}

async function projectOf(parts: Map<string, FileEntry>): Promise<Project> {
  const manifest = parts.get(MANIFEST);
  if (!manifest) throw new InputError(`This is not a Copse project: it has no ${MANIFEST}.`);
  // A model may be larger than any table, but is not compressed, so only what it would swell by counts.
  const unpacked = sum(
    parts,
    ([name, entry]) => entry.uncompressedSize - (name === MODEL ? entry.compressedSize : 0),
  );
  const testSize = parts.get(TEST)?.uncompressedSize ?? 0;
  checkSize("The project", unpacked - manifest.uncompressedSize - testSize, LIMITS.bytes);
  checkSize("The project's test file", testSize, LIMITS.bytes);
  checkSize(`The project's ${MANIFEST}`, manifest.uncompressedSize, LARGEST_MANIFEST);
  const {
    format,
    sample,
    file,
    test,
    model,
    read,
    settings,
    trees = [],
  } = checkedManifest(await textOf(manifest));
  const project = {
    sample,
    file: file && (await checkedFile(file, parts.get(TABLE))),
    test: test && (await checkedFile(test, parts.get(TEST))),
    model: model && (await checkedFile(model, parts.get(MODEL))),
    read,
    settings,
    trees: trees.map(checkedTree),
  };
  return format === 1 ? { ...project, read: await formerReading(project) } : project;
}

function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new InputError(`${what} unpacks to more than the limit of ${limit / 2 ** 20} MB.`);
}

/** Piece by piece, so that its bytes are not held beside it. */
async function textOf(part: FileEntry): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  await unpack(part, (piece) => (text += decoder.decode(piece, { stream: true })));
  return text;
}

async function blobOf(part: FileEntry): Promise<Blob> {
  const pieces: Blob[] = [];
  await unpack(part, (piece) => pieces.push(new Blob([piece])));
  return new Blob(pieces);
}

function checkedManifest(text: string): Project & { format: number } {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(`${MANIFEST} is not JSON`);
  }
  if (typeof json?.format === "number" && json.format > FORMAT) {
    throw new InputError(
      `This project has format ${json.format}, and this Copse reads up to format ${FORMAT}. Update Copse.`,
    );
  }
  const issue = safeParse(projectSchema, json, { abortEarly: true }).issues?.[0];
  if (!issue) return json as Project & { format: number };
  const fault = issue.input === undefined ? "is absent" : `is not valid (${issue.message})`;
  throw damaged(`${getDotPath(issue) ?? MANIFEST} ${fault}`);
}

async function checkedFile({ name, fingerprint }: UserFile, part?: FileEntry): Promise<UserFile> {
  if (!part) throw damaged(`${name} is absent`);
  const blob = await blobOf(part);
  if ((await fingerprintOf(blob)) !== fingerprint) throw damaged(`${name} has changed since it was saved`);
  return { name, fingerprint, blob };
}

function checkedTree({ name, tree, origin }: OwnTree): OwnTree {
  const checked = (tree: Tree): Tree => loadTree(JSON.stringify(tree));
  try {
    return { name, tree: checked(tree), origin: origin && checked(origin) };
  } catch (cause) {
    throw new InputError(`Its tree "${name}" does not open. ${messageOf(cause)}`, { cause });
  }
}

function damaged(fault: string): InputError {
  return new InputError(`The project is damaged: ${fault}. Save it again, or ask for another copy.`);
}
