import { copyFile, mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../core/input-error.ts";
import { packagePath } from "../runtime/model/package-path.ts";

/** The element's build lists its files here, since it shares a folder with the app. */
export const EMBED_MANIFEST = "copse-element.json";

/** Copies all that the elements need into `folder`, leaving its other files alone. Returns their relative paths. */
export async function copyEmbedFiles(folder: string, site = packagePath("dist")): Promise<string[]> {
  const manifest = await readFile(join(site, EMBED_MANIFEST), "utf8").catch((cause) => {
    throw new InputError('The element is not built yet. Run "npm run build" in Copse\'s folder.', { cause });
  });
  const files: string[] = JSON.parse(manifest);
  try {
    for (const file of files) {
      await mkdir(dirname(join(folder, file)), { recursive: true });
      await copyFile(join(site, file), join(folder, file));
    }
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new InputError(
      `Could not copy into "${folder}" (${code}). Choose a folder that you can write to.`,
      {
        cause,
      },
    );
  }
  return files;
}
