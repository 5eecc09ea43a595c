import type { Tensor as OrtTensor } from "onnxruntime-web";
import { InputError } from "../../core/input-error.ts";
import type { SplitModel, Tensor } from "../../learners/metatree/model.ts";

export type Backend = "webgpu" | "wasm";

export const SHIPPED_MODEL_NAME = "Copse MetaTree";

/** What all of onnxruntime-web's entry points have in common. */
export type Ort = Pick<typeof import("onnxruntime-web"), "InferenceSession" | "Tensor" | "env">;

export async function openSession(
  ort: Ort,
  bytes: Uint8Array,
  name: string,
  backend: Backend,
): Promise<SplitModel> {
  // More threads need cross-origin isolation, which a host page cannot be asked for.
  ort.env.wasm.numThreads = 1;
  // Given a list of providers, the runtime would fall back without saying which one it took.
  const options = { executionProviders: [backend], logSeverityLevel: 3 as const };
  const session = await ort.InferenceSession.create(bytes, options).catch((cause) => {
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
  let queue: Promise<unknown> = Promise.resolve();
  return {
    name,
    inputNames: session.inputNames,
    run(inputs) {
      const result = queue.then(() => runNow(inputs));
      queue = result.catch(() => undefined);
      return result;
    },
  };
}
