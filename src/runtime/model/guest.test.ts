// What loading a model leaves of its host's process. The first test needs a runtime that has not started.
import { cachedDataVersionTag } from "node:v8";
import * as ortForNode from "onnxruntime-web";
import * as ort from "onnxruntime-web/wasm";
import { expect, test } from "vitest";
import { loadModel } from "./node.ts";
import { packagePath } from "./package-path.ts";

const path = packagePath("public/models/metatree.onnx");
const settings = () => [ort, ortForNode].map(({ env }) => structuredClone({ ...env.wasm }));

test("models that load together change no setting of onnxruntime-web, no V8 flag and no global", async () => {
  ortForNode.env.wasm.numThreads = 3;
  // The tag is a hash of V8's flags, among other things.
  const state = () => [settings(), cachedDataVersionTag(), Object.keys(globalThis)];
  const before = state();
  await Promise.all([loadModel(), loadModel(path)]);
  expect(state()).toEqual(before);
});

test("a host that shares the entry point keeps its settings, even when a model is refused", async () => {
  Object.assign(ort.env.wasm, { numThreads: 2, wasmPaths: "/ort/" });
  const before = settings();
  await loadModel(path);
  await expect(loadModel(new Uint8Array(8))).rejects.toThrow("is not an ONNX model");
  expect(settings()).toEqual(before);
});
