import { proxy } from "comlink";
import gpuRuntimeUrl from "onnxruntime-web/ort-wasm-simd-threaded.jspi.wasm?url";
import cpuRuntimeUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import workerUrl from "../../../workers/model.worker.ts?worker&url";
import { InputError } from "../../core/input-error.ts";
import type { SplitModel, Tensor } from "../../learners/metatree/model.ts";
import { spawnWorker, WorkerEndedError, type WorkerLink } from "../workers/spawn.ts";
import type { Downloaded } from "./download.ts";
import type { LoadedModel, ModelHost } from "./host.ts";
import { type Backend, SHIPPED_MODEL_NAME } from "./session.ts";
import type { ModelSource } from "./source.ts";

export type ModelStatus =
  | ({ phase: "downloading" } & Downloaded)
  | { phase: "starting" }
  | ({ phase: "ready" } & LoadedModel)
  | { phase: "failed"; message: string };

export interface ModelOptions {
  /** The shipped model, unless given. */
  source?: ModelSource;
  /** By default, WebGPU where it is supported and WebAssembly otherwise. */
  backend?: Backend;
  onStatus?: (status: ModelStatus) => void;
  /** Hears of each fault that was overcome, in words for the user. */
  onNotice?: (message: string) => void;
}

export interface BrowserModel extends SplitModel {
  /** What made this handle's latest run, once there has been one. */
  backend?: Backend;
}

interface Running extends LoadedModel {
  link: WorkerLink<ModelHost>;
}

/**
 * The page names these, since a user's bundler copies a worker without looking inside it. Of the runtimes that have
 * WebGPU, only the JSPI one is under the 20 MB that static hosts allow a file.
 */
const RUNTIME_URLS: Record<Backend, string> = { webgpu: gpuRuntimeUrl, wasm: cpuRuntimeUrl };

export function parseBackend(text: string | null | undefined): Backend | undefined {
  return text === "webgpu" || text === "wasm" ? text : undefined;
}

/** One network in a worker of its own, which starts on first use and is replaced after a fault. */
export class ModelClient {
  readonly #options: ModelOptions;
  readonly #source: ModelSource;
  #link: WorkerLink<ModelHost> | undefined;
  #running: Promise<Running> | undefined;
  #gpuFailed = false;
  #closed = false;

  constructor(options: ModelOptions = {}) {
    this.#options = options;
    const url = new URL("/models/metatree.onnx", import.meta.url).href;
    this.#source = options.source ?? { name: SHIPPED_MODEL_NAME, url };
  }

  /** Gives a handle for one fit, loading the model if need be. After a failure, the next call tries afresh. */
  async open(): Promise<BrowserModel> {
    const { inputNames } = await this.#start();
    const model: BrowserModel = {
      name: this.#source.name,
      inputNames,
      run: (inputs) => this.#run(inputs, model, true),
    };
    return model;
  }

  /** Frees the worker for good. Runs that are under way reject. */
  close(): void {
    this.#closed = true;
    this.#link?.stop();
  }

  async #run(inputs: Record<string, Tensor>, model: BrowserModel, mayRetry: boolean): Promise<Float32Array> {
    const { link, backend } = await this.#start();
    try {
      const scores = await link.call((host) => host.run(inputs));
      model.backend = backend;
      return scores;
    } catch (error) {
      if (this.#closed || error instanceof InputError) throw error;
      const died = error instanceof WorkerEndedError;
      if (backend === "webgpu" && !died) this.#leaveGpu("WebGPU failed");
      link.stop(); // After a failed run, the next may hang.
      if (!mayRetry || (backend === "wasm" && !died)) throw error;
      return this.#run(inputs, model, false);
    }
  }

  #start(): Promise<Running> {
    if (this.#closed) return Promise.reject(new WorkerEndedError("The model was closed."));
    if (!this.#running || this.#link?.ended.aborted) {
      this.#running = this.#load(this.#gpuFailed ? "wasm" : this.#options.backend).catch((error) => {
        if (!this.#closed) this.#options.onStatus?.({ phase: "failed", message: error.message });
        throw error;
      });
    }
    return this.#running;
  }

  async #load(forced?: Backend): Promise<Running> {
    const { onStatus, onNotice } = this.#options;
    const onProgress = (progress: Downloaded): void =>
      onStatus?.(
        progress.loaded === progress.total ? { phase: "starting" } : { phase: "downloading", ...progress },
      );
    onProgress({ loaded: 0 });

    const link = spawnWorker<ModelHost>(workerUrl, "copse-model", () =>
      onNotice?.("The model's worker stopped, and is being replaced."),
    );
    this.#link = link;
    let backend: Backend = "wasm";
    try {
      backend = await link.call((host) => host.chooseBackend(forced));
      const runtime = { backend, wasm: new URL(RUNTIME_URLS[backend], location.href).href };
      const loaded = await link.call((host) => host.load(this.#source, runtime, proxy(onProgress)));
      if (backend === "webgpu") this.#watchGpu(link);
      onStatus?.({ phase: "ready", ...loaded });
      return { link, ...loaded };
    } catch (error) {
      link.stop();
      if (backend === "wasm" || error instanceof InputError || this.#closed) throw error;
      // WebGPU is blamed only once WebAssembly has worked. If neither does, the next call tries both again.
      const running = await this.#load("wasm");
      const isMissing = (error as Error).name === "DownloadError";
      this.#leaveGpu(isMissing ? "The WebGPU runtime could not be downloaded" : "WebGPU could not start");
      return running;
    }
  }

  /** Stopping the worker rejects the runs that a lost device would leave hanging, and they then try again. */
  #watchGpu(link: WorkerLink<ModelHost>): void {
    const onLost = (): void => {
      this.#leaveGpu("The GPU device was lost");
      link.stop();
    };
    link.call((host) => host.deviceLost()).then(onLost, () => undefined);
  }

  #leaveGpu(why: string): void {
    if (!this.#gpuFailed) this.#options.onNotice?.(`${why}, so MetaTree now runs on WebAssembly.`);
    this.#gpuFailed = true;
  }
}
