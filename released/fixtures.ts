import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

const FOLDER = fileURLToPath(new URL("fixtures", import.meta.url));

/** The commits whose files are recorded. */
export const RELEASES = readdirSync(FOLDER);

/** One of a release's files, unpacked if it is gzipped. */
export function readFixture(release: string, path: string): Buffer {
  const bytes = readFileSync(join(FOLDER, release, path));
  return path.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}
