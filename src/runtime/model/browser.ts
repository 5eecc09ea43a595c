import type { SplitModel } from "../../learners/metatree/model.ts";
import { openSession, SHIPPED_MODEL_NAME } from "./session.ts";
import { type ModelSource, readSource, toSource } from "./source.ts";

let shipped: Promise<SplitModel> | undefined;

/**
 * The library's `loadModel` under a user's bundler. Like the rest of the library it works in the calling thread,
 * and so keeps to WebAssembly: only a worker that can be replaced recovers from losing the GPU.
 */
export async function loadModel(model?: Uint8Array | string | URL): Promise<SplitModel> {
  if (model !== undefined) return open(toSource(model, location.href));
  // Relative to the built file, lib/browser.js. The user's bundler finds the model by this pattern.
  const url = new URL("../public/models/metatree.onnx", import.meta.url).href;
  shipped ??= open({ name: SHIPPED_MODEL_NAME, url }).catch((error) => {
    shipped = undefined;
    throw error;
  });
  return shipped;
}

async function open(source: ModelSource): Promise<SplitModel> {
  const [ort, bytes] = await Promise.all([import("onnxruntime-web/wasm"), readSource(source)]);
  return openSession({ ort, backend: "wasm" }, bytes, source.name);
}
