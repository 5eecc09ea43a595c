import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/input-error.ts";
import type { SplitModel } from "../../learners/metatree/model.ts";
import { packagePath } from "./package-path.ts";
import { openSession, SHIPPED_MODEL_NAME } from "./session.ts";
import { type ModelSource, readSource, toSource } from "./source.ts";

let shipped: Promise<SplitModel> | undefined;

/** Loads a network from its bytes, a path or a URL. With none, gives the shipped one, which is loaded once. */
export async function loadModel(model?: Uint8Array | string | URL): Promise<SplitModel> {
  if (model === undefined) {
    shipped ??= fromFile(packagePath("public/models/metatree.onnx"), SHIPPED_MODEL_NAME).then(open);
    return shipped;
  }
  if (model instanceof Uint8Array || /^https?:/i.test(String(model))) return open(toSource(model));
  const path = /^file:/i.test(String(model)) ? fileURLToPath(model) : String(model);
  return open(await fromFile(path, basename(path)));
}

async function fromFile(path: string, name: string): Promise<ModelSource> {
  try {
    return { name, bytes: await readFile(path) };
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new InputError(`Could not read the model "${path}" (${code}). Check the path.`, { cause });
  }
}

/** The runtime's entry point for Node is left to the host program, which may want it started with other settings. */
async function open(source: ModelSource): Promise<SplitModel> {
  const [ort, wasmBinary, bytes] = await Promise.all([
    import("onnxruntime-web/wasm"),
    readFile(createRequire(import.meta.url).resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm")),
    readSource(source),
  ]);
  return openSession({ ort, backend: "wasm", files: { wasmBinary } }, bytes, source.name);
}
