import { download, fileNameOf } from "../../runtime/model/download.ts";
import { loadTree } from "../../tree/file.ts";
import { absoluteUrl, readTreeList } from "../../workspace/attributes.ts";
import type { OwnTree } from "../../workspace/panels.ts";

/** The trees that an `own-trees` attribute holds or points at. */
export function loadOwnTrees(attribute: string, base: string): Promise<OwnTree[]> {
  return Promise.all(
    readTreeList(attribute).map(async (entry) => {
      if (typeof entry !== "string") return { name: entry.name, tree: loadTree(JSON.stringify(entry.tree)) };
      const url = absoluteUrl(entry, base, "own-trees");
      return { name: fileNameOf(url), tree: loadTree(await download(url, "the tree")) };
    }),
  );
}
