import { InputError } from "../../core/input-error.ts";
import { canCompile } from "../../core/wasm/should-compile.ts";
import type { SplitModel, Tensor } from "../../learners/metatree/model.ts";
import { type Adapter, chooseBackend, describeAdapter, findAdapter } from "./backend.ts";
import { DownloadError, type Downloaded, download } from "./download.ts";
import { type Backend, openSession, type Runtime } from "./session.ts";
import { type ModelSource, readSource } from "./source.ts";

export interface LoadedModel {
  inputNames: readonly string[];
  backend: Backend;
  adapter?: Adapter;
}

interface RuntimeSource {
  backend: Backend;
  /** The absolute URL of its WebAssembly. */
  wasm: string;
}

const PROGRESS_INTERVAL_MS = 100;

/** The inside of the model's worker. It loads one model, once: a change or a fault gets a new worker. */
export class ModelHost {
  #model: SplitModel | undefined;
  #lost: Promise<GPUDeviceLostInfo> | undefined;

  async chooseBackend(forced?: Backend): Promise<Backend> {
    if (forced === "wasm") return forced;
    const { userAgent } = navigator;
    return chooseBackend(
      { userAgent, adapter: await findAdapter(), hasJspi: "Suspending" in WebAssembly },
      forced,
    );
  }

  async load(
    source: ModelSource,
    from: RuntimeSource,
    onProgress: (progress: Downloaded) => void,
  ): Promise<LoadedModel> {
    const { backend } = from;
    // Both backends need it, and the runtime's own refusal comes late and says little.
    if (!canCompile()) {
      throw new InputError(
        "MetaTree needs WebAssembly, which is blocked here. Add 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy.",
      );
    }
    const [onRuntime, onModel] = combineProgress(2, onProgress);
    const [runtime, bytes] = await Promise.all([loadRuntime(from, onRuntime), readSource(source, onModel)]);
    this.#model = await openSession(runtime, bytes, source.name);
    const { inputNames } = this.#model;
    if (backend === "wasm") return { inputNames, backend };

    const device = await runtime.ort.env.webgpu.device;
    this.#lost = device.lost;
    return { inputNames, backend, adapter: describeAdapter(device.adapterInfo) };
  }

  async run(inputs: Record<string, Tensor>): Promise<Float32Array> {
    if (!this.#model) throw new Error("The model is not loaded.");
    return this.#model.run(inputs);
  }

  /** Resolves when the GPU device is lost, after which a run may never settle. */
  async deviceLost(): Promise<void> {
    await this.#lost;
  }
}

async function loadRuntime(
  { backend, wasm }: RuntimeSource,
  onProgress: (progress: Downloaded) => void,
): Promise<Runtime> {
  const what = "the model's runtime";
  const script = backend === "webgpu" ? import("onnxruntime-web/jspi") : import("onnxruntime-web/wasm");
  const [ort, binary] = await Promise.all([
    script.catch((cause) => {
      throw new DownloadError(`Could not download ${what}. Check the connection.`, { cause });
    }),
    download(wasm, what, onProgress),
  ]);
  // Across origins the runtime looks for a loader script that is not shipped, unless it is given this path.
  return { ort, backend, files: { wasmPaths: { wasm }, wasmBinary: binary.buffer } };
}

/** Gives a listener for each of several downloads, and reports their sum a few times a second. */
function combineProgress(
  count: number,
  report: (progress: Downloaded) => void,
): ((progress: Downloaded) => void)[] {
  const parts: Downloaded[] = Array.from({ length: count }, () => ({ loaded: 0, total: 0 }));
  let reportedAt = -Infinity;
  return parts.map((_, index) => (progress) => {
    parts[index] = progress;
    if (progress.loaded !== progress.total && performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    const loaded = parts.reduce((sum, part) => sum + part.loaded, 0);
    const total = parts.reduce((sum, part) => sum + (part.total ?? Number.NaN), 0);
    report({ loaded, total: total || undefined });
  });
}
