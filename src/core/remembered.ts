/** Computes once for each object, and keeps the result for as long as that object lives. */
export function remembered<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Keeps the result for the latest key, which is plain JSON. */
export function rememberLast<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let last: { key: string; value: Value } | undefined;
  return (key) => {
    const text = JSON.stringify(key);
    if (last?.key !== text) {
      last = undefined; // Frees the old matrices before the new ones are made.
      last = { key: text, value: compute(key) };
    }
    return last.value;
  };
}
