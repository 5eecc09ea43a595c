// What a kernel's globals and src/core/wasm/numbers.ts mean to AssemblyScript.
// Its own typed arrays check bounds and look up their data at every access, so these replace them.

export type int = i32;
export type float = f64;

@inline export function toInt<T>(value: T): i32 { return <i32>value; }
@inline export function toFloat(value: i32): f64 { return <f64>value; }
@inline export function singleBits(value: f64): i32 { return reinterpret<i32>(<f32>value); }
@inline export function upperBits(value: f64): i32 { return <i32>(reinterpret<i64>(value) >> 32); }
@inline export function lowerBits(value: f64): i32 { return <i32>reinterpret<i64>(value); }

@inline export function Number(truth: bool): i32 { return <i32>truth; }
export namespace Number {
  @inline export function isNaN(value: f64): bool { return value != value; }
  export const MAX_VALUE = f64.MAX_VALUE;
}

export namespace Math {
  /** The vector instruction is the only one for floats that has no branch to mispredict. */
  @inline export function max<T>(a: T, b: T): T {
    if (isFloat<T>()) return <T>f64x2.extract_lane(f64x2.pmax(f64x2.splat(<f64>a), f64x2.splat(<f64>b)), 0);
    else return a > b ? a : b;
  }
  @inline export function fround(value: f64): f64 { return <f64><f32>value; }
  @inline export function min<T>(a: T, b: T): T { return a < b ? a : b; }
  @inline export function sqrt(value: f64): f64 { return NativeMath.sqrt(value); }
  @inline export function exp(value: f64): f64 { return NativeMath.exp(value); }
  @inline export function log(value: f64): f64 { return NativeMath.log(value); }
}

/** An array's elements take 2^kind bytes, but for this kind, whose take four. */
const SINGLES = 4;

@inline function kindOf<Stored>(): i32 { return isFloat<Stored>() && sizeof<Stored>() == 4 ? SINGLES : alignof<Stored>(); }

/** Makes room for an array, aligned for vectors, after two words that hold its length and kind. */
export function allocate(length: i32, kind: i32): usize {
  const address = heap.alloc((<usize>length << (kind == SINGLES ? 2 : kind)) + 16) + 16;
  store<i32>(address - 8, length);
  store<i32>(address - 4, kind);
  return address;
}

export function freeAll(): void { heap.reset(); }

/** The object is nothing but the address of its first element. */
@final @unmanaged export class Numbers<Stored, Value> {
  constructor(length: i32) {
    const address = allocate(length, kindOf<Stored>());
    memory.fill(address, 0, <usize>length << alignof<Stored>());
    return changetype<Numbers<Stored, Value>>(address);
  }
  @inline get length(): i32 { return load<i32>(changetype<usize>(this) - 8); }
  @inline @operator("[]") get(i: i32): Value {
    return <Value>load<Stored>(changetype<usize>(this) + (<usize>i << alignof<Stored>()));
  }
  @inline @operator("[]=") put(i: i32, value: Value): void {
    store<Stored>(changetype<usize>(this) + (<usize>i << alignof<Stored>()), <Stored>value);
  }
  fill(value: Value): this {
    for (let i = 0, length = this.length; i < length; i++) this.put(i, value);
    return this;
  }
  slice(start: i32 = 0, end: i32 = this.length): this {
    const address = allocate(end - start, kindOf<Stored>());
    const from = changetype<usize>(this) + (<usize>start << alignof<Stored>());
    memory.copy(address, from, <usize>(end - start) << alignof<Stored>());
    return changetype<this>(address);
  }
}
