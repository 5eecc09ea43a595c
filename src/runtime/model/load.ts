import { loadModel as loadOnThisPlatform } from "#model";
import { checkModel } from "../../learners/metatree/check-model.ts";
import type { SplitModel } from "../../learners/metatree/model.ts";

// The type is written out, so that the published declarations need not resolve "#model".
/** Loads a network from its ONNX bytes, a URL or, in Node, a path. With none, gives the shipped one. */
export const loadModel: (model?: Uint8Array | string | URL) => Promise<SplitModel> = loadOnThisPlatform;

/** Gives the shipped network, or the user's once it has proved that it can grow a tree. It loads on first use. */
export function modelLoader(
  source?: Uint8Array | string | URL | SplitModel,
  load = loadModel,
): () => Promise<SplitModel> {
  const open = async (): Promise<SplitModel> => {
    const model = typeof source === "object" && "run" in source ? source : await load(source);
    if (source !== undefined) await checkModel(model);
    return model;
  };
  let opened: Promise<SplitModel> | undefined;
  return () => (opened ??= open());
}
