import { allRows, type Dataset, type NumberTarget, type Target } from "../../table/dataset.ts";
import { summariseNumbers } from "../../tree/assemble.ts";
import type { LinearModel } from "../../tree/tree.ts";
import type { Criterion } from "../core/criteria/criterion.ts";
import { errorUnit } from "../core/error-unit.ts";
import { defaultCriterion } from "../core/growth/grower.ts";
import { Partitioner } from "../core/growth/partitioner.ts";
import type { Scale } from "../core/linear/scale.ts";
import { type Node, newNode } from "../core/node.ts";
import { fitWeights } from "../core/weights.ts";

/** Fits a leaf's linear model, in the user's units, unless the mean will do. */
export type LinearFitter = (rows: Int32Array, loss: TreeLoss) => LinearModel | undefined;

/**
 * What local search lowers: each row's weight times its error, or its squared error. A number is counted in
 * standard deviations, so that a penalty means the same whatever the units.
 */
export class TreeLoss {
  /** Standardised by `scale`. */
  readonly target: Target;
  readonly scale: Scale = { centre: 0, spread: 1 };
  /** The loss that a penalty of 1 stands for. */
  readonly unit: number;
  readonly criterion: Criterion;
  readonly partitioner: Partitioner;
  readonly #weights: Float64Array | undefined;
  readonly #fitLinear: LinearFitter | undefined;

  constructor(data: Dataset, fitLinear?: LinearFitter) {
    const { target } = data;
    this.target = target;
    if (target.task === "regression") {
      this.scale = {
        centre: target.values[0],
        spread: summariseNumbers(target, allRows(data.rows)).deviation || 1,
      };
      this.target = { ...target, values: target.values.map((value) => this.#standardised(value)) };
      this.#fitLinear = fitLinear;
    }
    this.criterion = defaultCriterion(this.target, 1);
    this.partitioner = new Partitioner(data);
    this.#weights = fitWeights(target);
    this.unit = errorUnit(target);
  }

  fitLeaf(rows: Int32Array): Node {
    const leaf = newNode(this.criterion.enter(rows));
    leaf.linear = this.#fitLinear?.(rows, this);
    return leaf;
  }

  /** Sets `losses[row]` to what each row would lose if it entered at `root`, and returns their sum. Reorders `rows`. */
  score(root: Node, rows: Int32Array, losses: Float64Array): number {
    const { target } = this;
    let sum = 0;
    const stack = [{ node: root, rows }];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { node, rows } = next;
      const { split, children, label, stats } = node;
      if (split && children) {
        const parts = this.partitioner.divide(split, rows);
        for (let i = 0; i < parts.length; i++)
          if (parts[i].length > 0) stack.push({ node: children[i], rows: parts[i] });
      } else if (target.task === "classification") {
        const predicted = label === undefined ? stats.prediction : target.classes.indexOf(String(label));
        sum += this.#errors(target.labels, predicted, rows, losses);
      } else {
        sum += this.#squaredErrors(target, node, rows, losses);
      }
    }
    return sum;
  }

  #errors(labels: Int32Array, predicted: number, rows: Int32Array, losses: Float64Array): number {
    const weights = this.#weights;
    let sum = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const loss = +(labels[row] !== predicted) * (weights ? weights[row] : 1);
      losses[row] = loss;
      sum += loss;
    }
    return sum;
  }

  #squaredErrors(
    { values }: NumberTarget,
    { label, linear, stats }: Node,
    rows: Int32Array,
    losses: Float64Array,
  ): number {
    const weights = this.#weights;
    const { spread } = this.scale;
    // A class that was set by hand says nothing of a risk.
    const given = typeof label === "number" ? label : linear?.intercept;
    const constant = given === undefined ? stats.prediction : this.#standardised(given);
    const sums = linear && this.partitioner.sums(linear.terms, rows);
    let sum = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const error = values[row] - constant - (sums ? sums[i] / spread : 0);
      const loss = error * error * (weights ? weights[row] : 1);
      losses[row] = loss;
      sum += loss;
    }
    return sum;
  }

  #standardised(value: number): number {
    const { centre, spread } = this.scale;
    return value / spread - centre / spread;
  }
}
