import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";

export type { FileEntry };

/** An archive that cannot be unpacked. Its message is a clause, such as "table does not match its checksum". */
export class ZipError extends Error {}

/** The files by name. None is unpacked yet, and none will unpack to more than its `uncompressedSize`. */
export async function openZip(archive: Blob): Promise<Map<string, FileEntry>> {
  const reader = new ZipReader(new BlobReader(archive), { checkSignature: true, useWebWorkers: false });
  const entries = await reader.getEntries().catch((cause) => {
    throw new ZipError("it is not a zip archive, or it was cut short", { cause });
  });
  return new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry]])));
}

/** Hands a file to `write` a piece at a time, until that throws. Only at the end is it known to match its checksum. */
export async function unpack(
  entry: FileEntry,
  write: (piece: Uint8Array<ArrayBuffer>) => unknown,
): Promise<void> {
  let stop: unknown;
  const sink = new WritableStream({
    async write(piece) {
      try {
        await write(piece);
      } catch (error) {
        stop = error;
        throw error;
      }
    },
  });
  await entry.getData(sink).catch((cause) => {
    throw stop ?? new ZipError(`${entry.filename} does not match its checksum`, { cause });
  });
}
