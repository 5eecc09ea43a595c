// Each column is sorted once, and a subset of the rows inherits that order.
import { type Dataset, type Feature, gather, type Target } from "./dataset.ts";
import { argsort, filterOrder } from "./orders.ts";

const orders = new WeakMap<Feature, Int32Array>();
const deriveOrder = new WeakMap<Feature, () => Int32Array>();

/**
 * Row numbers by ascending value, ties by row, missing ones last. Shared between callers: copy before
 * reordering.
 */
export function sortedRows(feature: Feature): Int32Array {
  let order = orders.get(feature);
  if (!order) {
    order = deriveOrder.get(feature)?.() ?? argsort(feature.values);
    orders.set(feature, order);
    deriveOrder.delete(feature);
  }
  return order;
}

/** Below this share of the rows, sorting a subset afresh beats filtering the whole order. */
const SMALLEST_FILTERED_SHARE = 0.1;

/** The given rows, which must ascend. Where `data` is already sorted, the subset reuses that work. */
export function subset<T extends Target>(data: Dataset<T>, rows: Int32Array): Dataset<T> {
  if (rows.length === data.rows) return data;
  let positions: Int32Array | undefined;
  const features = data.features.map((source) => {
    const feature = { schema: source.schema, values: gather(source.values, rows) };
    const order = orders.get(source);
    if (order && rows.length >= SMALLEST_FILTERED_SHARE * data.rows) {
      deriveOrder.set(feature, () => {
        positions ??= positionsOf(rows, data.rows);
        return filterOrder(order, positions, rows.length);
      });
    }
    return feature;
  });
  const target: Target = data.target;
  const kept =
    target.task === "classification"
      ? { labels: rows.map((row) => target.labels[row]) }
      : { values: gather(target.values, rows) };
  const weights = target.weights && gather(target.weights, rows);
  const splitBy = data.splitBy && { ...data.splitBy, values: gather(data.splitBy.values, rows) };
  const bounded = data.bounded && {
    ...data.bounded,
    outcomes: gather(data.bounded.outcomes, rows),
    weights: data.bounded.weights && gather(data.bounded.weights, rows),
  };
  return { rows: rows.length, features, target: { ...data.target, ...kept, weights }, splitBy, bounded };
}

function positionsOf(rows: Int32Array, total: number): Int32Array {
  const positions = new Int32Array(total).fill(-1);
  for (let i = 0; i < rows.length; i++) positions[rows[i]] = i;
  return positions;
}
