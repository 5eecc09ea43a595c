import { InputError } from "../../core/input-error.ts";
import { type Downloaded, download, fileNameOf } from "../../runtime/model/download.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { checkBytes } from "../../table/limits.ts";

/** Links that people copy from the address bar, and where the same file is as plain CSV. */
const PAGES: [page: RegExp, file: string][] = [
  [
    /^https:\/\/github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/([^?#]+).*/,
    "https://raw.githubusercontent.com/$1/$2",
  ],
  [/^(https:\/\/huggingface\.co\/datasets\/.+?)\/blob\//, "$1/resolve/"],
  [
    /^(https:\/\/docs\.google\.com\/spreadsheets\/d\/[\w-]+)\/edit.*[#?&]gid=(\d+).*/,
    "$1/export?format=csv&gid=$2",
  ],
  [/^(https:\/\/docs\.google\.com\/spreadsheets\/d\/[\w-]+)\/edit.*/, "$1/export?format=csv"],
];

const CORS_ADVICE =
  "If the site does not let other pages read it (CORS), download the file and drop it here.";

export function fileAddress(typed: string): string {
  const address = typed.trim();
  if (!/^https?:\/\/\S/i.test(address) || !URL.canParse(address)) {
    throw new InputError("Give the file's whole address, starting with https:// or http://.");
  }
  const page = PAGES.find(([pattern]) => pattern.test(address));
  return page ? address.replace(...page) : address;
}

export async function fetchTable(
  typed: string,
  signal: AbortSignal,
  onProgress: (progress: Downloaded) => void,
): Promise<TableSource> {
  const url = fileAddress(typed);
  let size = 0;
  const watch = (progress: Downloaded): void => {
    size = progress.total ?? progress.loaded;
    // Throwing here breaks the download off.
    signal.throwIfAborted();
    checkBytes(size);
    onProgress(progress);
  };
  const bytes = await download(url, "the table", watch, CORS_ADVICE).finally(() => checkBytes(size));
  signal.throwIfAborted();
  return { name: fileNameOf(url), blob: new Blob([bytes]) };
}
