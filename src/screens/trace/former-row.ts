import type { FormerCell } from "../../study/inspect/examining.ts";
import type { Feature } from "../../table/dataset.ts";
import type { Tree } from "../../tree/tree.ts";
import { isSame } from "../../workspace/state.ts";

/** The traced row as one tree reads it. An earlier release's may take 12.5% for 0.125, also where it was typed. */
export function asReadBy(
  tree: Tree,
  features: Feature[],
  former: FormerCell[],
  typed?: ReadonlyMap<string, string>,
): Feature[] {
  return features.map((feature) => {
    const { name } = feature.schema;
    const own = tree.columns.find((column) => column.name === name);
    const cell = former.find(({ saved }) => isSame(saved, own));
    if (!cell || !typed?.has(name)) return cell?.feature ?? feature;
    if (!cell.rescaling) return feature;
    const { offset, factor } = cell.rescaling;
    return { schema: cell.saved, values: feature.values.map((value) => (value - offset) / factor) };
  });
}
