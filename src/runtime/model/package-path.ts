import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A path inside Copse's own folder, whether this runs from source, from a build or from an install. Node only. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("copse/package.json")), ...parts);
}
