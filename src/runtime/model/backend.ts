import { InputError } from "../../core/input-error.ts";
import type { Backend } from "./session.ts";

export interface Adapter {
  name: string;
  /** A software adapter runs shaders on the CPU, many times slower than WebAssembly runs the model. */
  software: boolean;
}

const UNNAMED = "unnamed adapter";

/** Chrome has no `GPUAdapter.info` before 127, and no `GPUDevice.adapterInfo` before 132. An unknown one is not trusted. */
export function describeAdapter(info: GPUAdapterInfo | undefined): Adapter {
  if (!info) return { name: UNNAMED, software: true };
  const name = info.description || [info.vendor, info.architecture, info.device].filter(Boolean).join(" ");
  return {
    name: name || UNNAMED,
    software: info.isFallbackAdapter || /swiftshader|llvmpipe/i.test(name),
  };
}

/** The WebGPU adapter that this browser offers, if any. */
export async function findAdapter(): Promise<Adapter | undefined> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return adapter ? describeAdapter(adapter.info) : undefined;
}

interface Browser {
  userAgent: string;
  adapter?: Adapter;
  /** JavaScript Promise Integration, through which the WebGPU runtime waits for the GPU. */
  hasJspi: boolean;
}

/** onnxruntime-web supports WebGPU only in Chromium. On iOS, Chrome and Edge are WebKit, and go by other names. */
const CHROMIUM = /Chrome\/\d/;

/** WebGPU where it is supported and fast, or else where the user asks for it and it can run at all. */
export function chooseBackend({ userAgent, adapter, hasJspi }: Browser, forced?: "webgpu"): Backend {
  if (!forced) return adapter && !adapter.software && hasJspi && CHROMIUM.test(userAgent) ? "webgpu" : "wasm";
  if (adapter && hasJspi) return forced;
  const lack = adapter ? "lacks WebAssembly's Promise Integration (JSPI)" : "offers no adapter";
  throw new InputError(
    `WebGPU was asked for, but this browser ${lack}. Remove "backend=webgpu" to use WebAssembly.`,
  );
}
