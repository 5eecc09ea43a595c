/** In the order of the kinds in scripts/kernels/prelude.as. */
const ARRAY_TYPES = [Uint8Array, Uint16Array, Int32Array, Float64Array, Float32Array] as const;

type Numbers = Uint8Array | Uint16Array | Int32Array | Float64Array | Float32Array;
type Argument = Numbers | number | boolean;

/** Takes numbers and arrays, changes none of them, and returns a new array. */
type Kernel = (...args: never[]) => Numbers;

interface Exports {
  memory: WebAssembly.Memory;
  /** Gives an array's address. Its length and its kind are the two words before it. */
  allocate(length: number, kind: number): number;
  freeAll(): void;
  [kernel: string]: WebAssembly.Memory | ((...args: number[]) => unknown);
}

/**
 * Makes compiled kernels callable just like their sources. Arrays are copied in and out, which costs far less
 * than the loops save, and nothing is compiled until the first call.
 */
export function link<Kernels extends Record<keyof Kernels, Kernel>>(
  names: (keyof Kernels & string)[],
  base64: string,
): Kernels {
  const compiled = compileOnce(base64);
  // WebAssembly's memory never shrinks, so the whole instance is left for the collector once work stops.
  let last: WeakRef<Instance> | undefined;
  function instance(): Instance {
    let current = last?.deref();
    if (!current) {
      current = new Instance(compiled());
      last = new WeakRef(current);
    }
    return current;
  }
  const entries = names.map((name) => [name, (...args: Argument[]) => instance().call(name, args)]);
  return Object.fromEntries(entries);
}

/** Kernels that keep objects between calls, in a memory of their own. Arrays must be copied to and from it. */
export interface StatefulKernels<Kernels> {
  kernels: Kernels;
  copyIn<Copied extends Numbers>(array: Copied): Copied;
  copyOut<Copied extends Numbers>(array: Copied): Copied;
}

/** Compiled kernels see an address wherever their sources' types say array or object. */
export function linkStateful<Kernels>(base64: string): () => StatefulKernels<Kernels> {
  const compiled = compileOnce(base64);
  return () => {
    const instance = new Instance(compiled());
    const linked = {
      kernels: instance.exports,
      copyIn: (array: Numbers) => instance.copyIn(array),
      copyOut: (address: number) => instance.copyOut(address >>> 0),
    };
    return linked as unknown as StatefulKernels<Kernels>;
  };
}

export function inJavaScript<Kernels>(kernels: Kernels): StatefulKernels<Kernels> {
  return { kernels, copyIn: (array) => array, copyOut: (array) => array };
}

function compileOnce(base64: string): () => WebAssembly.Module {
  let module: WebAssembly.Module | undefined;
  return () => {
    module ??= new WebAssembly.Module(bytesOf(atob(base64)));
    return module;
  };
}

function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

class Instance {
  readonly exports: Exports;
  #views: Numbers[] = [];

  constructor(module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module).exports as Exports;
  }

  call(name: string, args: Argument[]): Numbers {
    const kernel = this.exports[name] as (...args: number[]) => number;
    this.exports.freeAll();
    const passed = args.map((arg) => (typeof arg === "object" ? this.copyIn(arg) : Number(arg)));
    return this.copyOut(kernel(...passed) >>> 0);
  }

  copyIn(array: Numbers): number {
    const kind = ARRAY_TYPES.findIndex((type) => array instanceof type);
    const address = this.exports.allocate(array.length, kind) >>> 0;
    this.#view(kind).set(array, address / array.BYTES_PER_ELEMENT);
    return address;
  }

  copyOut(address: number): Numbers {
    const words = this.#view(ARRAY_TYPES.indexOf(Int32Array));
    const view = this.#view(words[address / 4 - 1]);
    const start = address / view.BYTES_PER_ELEMENT;
    return view.slice(start, start + words[address / 4 - 2]);
  }

  /** All of the memory, as one kind of array. Growing the memory empties the views made before. */
  #view(kind: number): Numbers {
    if (!this.#views[kind]?.length) this.#views[kind] = new ARRAY_TYPES[kind](this.exports.memory.buffer);
    return this.#views[kind];
  }
}
