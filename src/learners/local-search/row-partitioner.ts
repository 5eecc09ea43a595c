import type { SearchNode, Test } from "./node.ts";

export interface Visit {
  node: SearchNode;
  /** A range of its parent's `rows`. At a fork, those that go left come first. */
  rows: Int32Array;
  leftCount: number;
}

/** Sends lists of rows down trees by reordering them in place, a whole node's worth at a time. */
export class RowPartitioner {
  readonly #sides: Uint8Array;
  readonly #spare: Int32Array;

  constructor(rowCount: number) {
    this.#sides = new Uint8Array(rowCount);
    this.#spare = new Int32Array(rowCount);
  }

  /** Which way each row goes. Valid until the next call of any method. */
  sides(test: Test, rows: Int32Array): Uint8Array {
    test.route(rows, this.#sides);
    return this.#sides;
  }

  /** Stably brings to the front the rows that go left, and counts them. */
  partition(test: Test, rows: Int32Array): number {
    const sides = this.sides(test, rows);
    const spare = this.#spare;
    let left = 0;
    let i = 0;
    // Two at a time, since many processors will not start a read until they know where earlier writes go.
    for (; i + 1 < rows.length; i += 2) {
      const first = rows[i];
      const second = rows[i + 1];
      const between = left + 1 - sides[i];
      const after = between + 1 - sides[i + 1];
      rows[left] = spare[i - left] = first;
      rows[between] = spare[i + 1 - between] = second;
      left = after;
    }
    if (i < rows.length) {
      rows[left] = spare[i - left] = rows[i];
      left += 1 - sides[i];
    }
    rows.set(spare.subarray(0, rows.length - left), left);
    return left;
  }

  /** Every node with the rows that reach it, level by level from the root. */
  visits(root: SearchNode, rows: Int32Array): Visit[] {
    const visits: Visit[] = [{ node: root, rows, leftCount: 0 }];
    for (const visit of visits) {
      const { fork } = visit.node;
      if (!fork) continue;
      visit.leftCount = this.partition(fork.test, visit.rows);
      visits.push(
        { node: fork.left, rows: visit.rows.subarray(0, visit.leftCount), leftCount: 0 },
        { node: fork.right, rows: visit.rows.subarray(visit.leftCount), leftCount: 0 },
      );
    }
    return visits;
  }

  /** Replaces, in place, each fork that sends under `minLeaf` rows one way by its other subtree. */
  dropSmallBranches(root: SearchNode, allRows: Int32Array, minLeaf: number): void {
    const queue = [{ node: root, rows: allRows }];
    for (const { node, rows } of queue) {
      while (node.fork) {
        const { test, left, right } = node.fork;
        const leftCount = this.partition(test, rows);
        if (Math.min(leftCount, rows.length - leftCount) >= minLeaf) {
          queue.push(
            { node: left, rows: rows.subarray(0, leftCount) },
            { node: right, rows: rows.subarray(leftCount) },
          );
          break;
        }
        node.fork = (2 * leftCount > rows.length ? left : right).fork;
      }
    }
  }

  /** Sets `losses[row]` to what each row would lose if it entered at `root`, and returns their sum. */
  score(root: SearchNode, rows: Int32Array, losses: Float64Array): number {
    let sum = 0;
    const stack = [{ node: root, rows }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { node, rows } = next;
      if (!node.fork) {
        sum += node.leaf?.score(rows, losses) ?? 0;
        continue;
      }
      const { test, left, right } = node.fork;
      const leftCount = this.partition(test, rows);
      if (leftCount === 0 || leftCount === rows.length) {
        stack.push({ node: leftCount === 0 ? right : left, rows });
      } else {
        stack.push(
          { node: left, rows: rows.subarray(0, leftCount) },
          { node: right, rows: rows.subarray(leftCount) },
        );
      }
    }
    return sum;
  }
}
