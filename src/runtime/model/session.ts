import type { Env, InferenceSession, Tensor as OrtTensor } from "onnxruntime-web";
import { InputError } from "../../core/input-error.ts";
import { takingTurns } from "../../core/turns.ts";
import type { SplitModel, Tensor } from "../../learners/metatree/model.ts";

export type Backend = "webgpu" | "wasm";

export const SHIPPED_MODEL_NAME = "Copse MetaTree";

/** What all of onnxruntime-web's entry points have in common. */
export type Ort = Pick<typeof import("onnxruntime-web"), "InferenceSession" | "Tensor" | "env">;

/** onnxruntime-web, and how it is to find its WebAssembly. Without `files`, the user's bundler has seen to that. */
export interface Runtime {
  ort: Ort;
  backend: Backend;
  files?: Pick<Env.WebAssemblyFlags, "wasmBinary" | "wasmPaths">;
}

/** On the processor, compiling the graph optimiser costs more than it saves on a network smaller than this. */
const SMALL_MODEL_BYTES = 2_000_000;

/** `ort.env` may be a host program's too, so sessions take turns to borrow it, and leave it as they found it. */
const withEnv = takingTurns();

async function createSession({ ort, backend, files }: Runtime, bytes: Uint8Array): Promise<InferenceSession> {
  const { wasm } = ort.env;
  const found = { ...wasm };
  // More threads need cross-origin isolation, which a host page cannot be asked for.
  Object.assign(wasm, files, { numThreads: found.numThreads ?? 1 });
  try {
    return await ort.InferenceSession.create(bytes, {
      // Given a list of providers, the runtime would fall back without saying which one it took.
      executionProviders: [backend],
      graphOptimizationLevel: backend === "wasm" && bytes.length < SMALL_MODEL_BYTES ? "disabled" : "all",
      logSeverityLevel: 3,
    });
  } finally {
    for (const setting of Object.keys(wasm)) Reflect.deleteProperty(wasm, setting);
    Object.assign(wasm, found);
  }
}

export async function openSession(runtime: Runtime, bytes: Uint8Array, name: string): Promise<SplitModel> {
  const { ort } = runtime;
  const session = await withEnv(() => createSession(runtime, bytes)).catch((cause) => {
    // The runtime's errors have no types. This wording means that it started, and then refused the file.
    const refusal = /Can't create a session.*?ERROR_MESSAGE: (.*)/s.exec(String(cause));
    if (!refusal) throw cause;
    throw new InputError(
      `"${name}" is not an ONNX model that Copse can run. Choose a complete .onnx file with its weights inside. (${refusal[1].trim()})`,
      { cause },
    );
  });
  const [output] = session.outputNames;

  const toOrt = ({ data, dims }: Tensor): OrtTensor =>
    data instanceof Float32Array
      ? new ort.Tensor("float32", data, dims)
      : new ort.Tensor("int64", data, dims);

  async function runNow(inputs: Record<string, Tensor>): Promise<Float32Array> {
    const feeds = Object.fromEntries(Object.entries(inputs).map(([input, tensor]) => [input, toOrt(tensor)]));
    const { data } = (await session.run(feeds, [output]))[output];
    if (data instanceof Float32Array) return data;
    throw new InputError(`"${name}" does not give float32 scores. Export it again in float32.`);
  }

  // On WebGPU, runs that overlap never finish.
  const inTurn = takingTurns();
  return { name, inputNames: session.inputNames, run: (inputs) => inTurn(() => runNow(inputs)) };
}
