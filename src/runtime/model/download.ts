export interface Downloaded {
  loaded: number;
  /** Unknown where the server compresses the file or gives no length. */
  total?: number;
}

export class DownloadError extends Error {
  override readonly name = "DownloadError";
}

const AUTHOR_ADVICE =
  "A file on another site needs the header Access-Control-Allow-Origin (CORS), and that site must be in this page's connect-src.";
const WEB_PAGE = /^\s*<(!doctype html|html|head|body|!--)/i;

/** Fetches a whole file. `what` names it in errors, as in "the model". */
export async function download(
  url: string,
  what: string,
  onProgress?: (progress: Downloaded) => void,
  ifUnanswered = AUTHOR_ADVICE,
): Promise<Uint8Array<ArrayBuffer>> {
  const failure = (reason: string, cause?: unknown): DownloadError =>
    new DownloadError(`Could not download ${what} from ${url}: ${reason}`, { cause });

  const response = await fetch(url).catch((cause) => {
    throw failure(`there was no answer. Check the connection. ${ifUnanswered}`, cause);
  });
  if (!response.ok) throw failure(`the server answered ${response.status}. Check the address.`);

  const length = response.headers.has("content-encoding")
    ? 0
    : Number(response.headers.get("content-length"));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress?.({ loaded, total: loaded <= length ? length : undefined });
      controller.enqueue(chunk);
    },
  });
  const body = await new Response(response.body?.pipeThrough(counter)).arrayBuffer().catch((cause) => {
    throw failure("the connection broke. Try again.", cause);
  });
  // Many hosts answer an unknown path with their front page. Others call everything HTML, so the label is no guide.
  if (WEB_PAGE.test(new TextDecoder().decode(body.slice(0, 200)))) {
    throw failure("the server sent a web page instead. Check the address.");
  }
  return new Uint8Array(body);
}

export function fileNameOf(url: string): string {
  const { pathname, protocol, hash } = new URL(url);
  // A `blob:` or `data:` URL has no file's name, unless one is added after "#".
  const name =
    (protocol.startsWith("http") ? pathname.slice(pathname.lastIndexOf("/") + 1) : hash.slice(1)) || "file";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
