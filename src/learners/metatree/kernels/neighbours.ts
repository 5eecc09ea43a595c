import { type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";

const FAR = 1 << 30;

/** `[row][rank]`: the `count` rows nearest to each by their bins, itself among them. */
export function nearestRows(slots: Uint8Array, rows: int, count: int): Int32Array {
  const places = stretched(slots, rows);
  const nearest = new Int32Array(rows * count);
  const distances = new Int32Array(rows);
  const least = new Int32Array(count);
  for (let row = 0; row < rows; row++) {
    measureFrom(row, places, distances.fill(0));
    pickNearest(row, distances, least.fill(FAR), nearest);
  }
  return nearest;
}

/** Adds each row's squared distance from one row. */
function measureFrom(row: int, places: Int32Array, distances: Int32Array): void {
  const rows = distances.length;
  for (let first = 0; first < places.length; first += rows) {
    const own = places[first + row];
    for (let other = 0; other < rows; other++) {
      const apart = own - places[first + other];
      distances[other] += apart * apart;
    }
  }
}

function pickNearest(row: int, distances: Int32Array, least: Int32Array, nearest: Int32Array): void {
  const rows = distances.length;
  const first = row * least.length;
  // Starting from the row itself spreads ties, so that no few rows become everyone's neighbours.
  for (let seen = 0, other = row; seen < rows; seen++, other = other + 1 === rows ? 0 : other + 1) {
    const distance = distances[other];
    let rank = least.length - 1;
    if (distance >= least[rank]) continue;
    for (; rank > 0 && least[rank - 1] > distance; rank--) {
      nearest[first + rank] = nearest[first + rank - 1];
      least[rank] = least[rank - 1];
    }
    nearest[first + rank] = other;
    least[rank] = distance;
  }
}

/** `[column][row]`: each bin's place from 0 to 256, so that a column with few bins counts as much as any other. */
function stretched(slots: Uint8Array, rows: int): Int32Array {
  const columns = toInt(slots.length / rows);
  const places = new Int32Array(slots.length);
  for (let column = 0; column < columns; column++) {
    let width = 1;
    for (let row = 0; row < rows; row++) width = Math.max(width, slots[row * columns + column] % BINS);
    for (let row = 0; row < rows; row++) {
      places[column * rows + row] = toInt((256 * (slots[row * columns + column] % BINS)) / width);
    }
  }
  return places;
}
