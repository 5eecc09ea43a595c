import { InputError } from "../../core/input-error.ts";
import { download } from "../../runtime/model/download.ts";
import { loadTree } from "../../tree/file.ts";
import { readChoice, readUrl, settingsIn } from "../../workspace/attributes.ts";
import type { Markup, StartContents } from "../base-element.ts";
import { rendererFor, showError } from "../render.tsx";
import { SavedTree } from "./SavedTree.tsx";

export const start: StartContents = (mount) => {
  const render = rendererFor(mount);
  const base = document.baseURI;
  let latest: Markup | undefined;
  let fetched: { url: string; bytes: Uint8Array } | undefined;

  async function savedText({ attributes, inline }: Markup): Promise<string | Uint8Array> {
    const url = readUrl(attributes, base);
    if (url === undefined) {
      if (inline !== undefined) return inline;
      throw new InputError(
        'There is no tree to draw. Set "src" to the URL of a saved tree, or "data" to its JSON.',
      );
    }
    if (fetched?.url !== url) fetched = { url, bytes: await download(url, "the tree") };
    return fetched.bytes;
  }

  return async (markup) => {
    latest = markup;
    try {
      const view = readChoice(markup.attributes, "view", ["trees", "rules"]);
      const { mergeLeaves } = settingsIn(markup.attributes);
      const tree = loadTree(await savedText(markup));
      if (latest === markup)
        render(<SavedTree tree={tree} asRules={view === "rules"} mergeLeaves={mergeLeaves} />);
    } catch (error) {
      if (latest === markup) showError(mount, render, error as Error);
    }
  };
};
