import type { ReactElement } from "react";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { TextButton } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { TextField } from "../../ui/TextField.tsx";
import { inFolder } from "./snippet.ts";

const THIS_MACHINE = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

interface AddressProps {
  url: string;
  onChange: (url: string) => void;
}

/** Where the snippet finds the element's script or the frame's page. */
export function FilesPlace({ url, usual, onChange }: AddressProps & { usual: string }): ReactElement {
  return (
    <>
      <TextField label="Copse's files are at" placeholder={usual} value={url} onChange={onChange} />
      <p className="note">
        {THIS_MACHINE.test(usual) && (
          <strong>This address works only on your machine, while Copse runs. </strong>
        )}
        To serve them from your own site, run <code>copse embed static/copse</code> and give that folder's
        address, such as <code>/copse/</code>.
      </p>
    </>
  );
}

interface DataPlaceProps extends AddressProps {
  label: string;
  file: Pick<TableSource, "name" | "blob">;
  /** For a frame, the folder that it reads addresses from. An element reads them from its page. */
  frameBase?: string;
}

/** Where the snippet finds the table or the test file, and what the user must do for it to be there. */
export function DataPlace({ label, file, url, frameBase, onChange }: DataPlaceProps): ReactElement {
  const { name, blob } = file;
  return (
    <>
      <TextField label={label} value={url} onChange={onChange} />
      <p className="note">
        Copse uploads nothing.{" "}
        <strong>
          Put <bdi>{name}</bdi> {describePlace(url.trim(), frameBase)}.
        </strong>{" "}
        {(URL.canParse(url) || url === "") &&
          `A site other than ${frameBase === undefined ? "your page's" : "that of Copse's files"} must send it with Access-Control-Allow-Origin. `}
        <TextButton onClick={() => download(name, blob)}>Download it</TextButton>
      </p>
    </>
  );
}

function describePlace(url: string, frameBase?: string): string {
  if (url === "") return "on the web, and give its whole address";
  if (URL.canParse(url)) return `at ${url}`;
  if (frameBase !== undefined) {
    const folder = inFolder(frameBase, "");
    if (URL.canParse(url, folder)) return `at ${new URL(url, folder)}`;
    return `at ${url.startsWith("/") ? url : folder + url} on your site`;
  }
  if (url.startsWith("/")) return `at ${url} on your site`;
  return url.includes("/") ? `at ${url}, counted from your page's address` : `beside your page, at ./${url}`;
}
