// What "#model" means in the Python package. It reads the same gzipped files that a notebook's page is sent.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { SplitModel } from "../learners/metatree/model.ts";
import { openSession, SHIPPED_MODEL_NAME } from "../runtime/model/session.ts";

let shipped: Promise<SplitModel> | undefined;

export function loadModel(): Promise<SplitModel> {
  const read = (name: string) => gunzipSync(readFileSync(new URL(`../page/${name}.gz`, import.meta.url)));
  shipped ??= import("onnxruntime-web/wasm").then((ort) => {
    const files = { wasmBinary: read("ort-wasm-simd-threaded.wasm") };
    return openSession({ ort, backend: "wasm", files }, read("metatree.onnx"), SHIPPED_MODEL_NAME);
  });
  return shipped;
}
