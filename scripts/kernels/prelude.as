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

/** Makes room for an array whose elements take 2^kind bytes, after two words that hold its length and kind. */
export function allocate(length: i32, kind: i32): usize {
  const address = heap.alloc((<usize>length << kind) + 8) + 8;
  store<i32>(address - 8, length);
  store<i32>(address - 4, kind);
  return address;
}

export function freeAll(): void { heap.reset(); }

/** The object is nothing but the address of its first element. */
@final @unmanaged export class Numbers<Stored, Value> {
  constructor(length: i32) {
    const address = allocate(length, alignof<Stored>());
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
    const address = allocate(end - start, alignof<Stored>());
    const from = changetype<usize>(this) + (<usize>start << alignof<Stored>());
    memory.copy(address, from, <usize>(end - start) << alignof<Stored>());
    return changetype<this>(address);
  }
}

@inline function addressOf(array: Numbers<f64, f64>, i: i32): usize { return changetype<usize>(array) + (<usize>i << 3); }

export function dot(a: Numbers<f64, f64>, aFrom: i32, b: Numbers<f64, f64>, bFrom: i32, length: i32): f64 {
  let low = f64x2.splat(0);
  let high = low;
  const whole = length & ~3;
  for (let p = addressOf(a, aFrom), q = addressOf(b, bFrom), end = p + (<usize>whole << 3); p < end; p += 32, q += 32) {
    low = f64x2.add(low, f64x2.mul(v128.load(p), v128.load(q)));
    high = f64x2.add(high, f64x2.mul(v128.load(p, 16), v128.load(q, 16)));
  }
  low = f64x2.add(low, high);
  let sum = f64x2.extract_lane(low, 0) + f64x2.extract_lane(low, 1);
  for (let i = whole; i < length; i++) sum += a[aFrom + i] * b[bFrom + i];
  return sum;
}

export function multiply(a: Numbers<f64, f64>, aFrom: i32, b: Numbers<f64, f64>, bFrom: i32, length: i32): void {
  const whole = length & ~3;
  for (let p = addressOf(a, aFrom), q = addressOf(b, bFrom), end = p + (<usize>whole << 3); p < end; p += 32, q += 32) {
    v128.store(p, f64x2.mul(v128.load(p), v128.load(q)));
    v128.store(p, f64x2.mul(v128.load(p, 16), v128.load(q, 16)), 16);
  }
  for (let i = whole; i < length; i++) a[aFrom + i] *= b[bFrom + i];
}
