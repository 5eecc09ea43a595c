import { Pacer } from "../../../core/pacer.ts";
import { allRows, type Dataset, isCategory, type Target } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import type { FitContext } from "../../learner.ts";
import { allowsAnySplit, type Limits } from "../constraints.ts";
import type { Criterion } from "../criteria/criterion.ts";
import { Entropy } from "../criteria/entropy.ts";
import { Gini } from "../criteria/gini.ts";
import { SquaredError, unitOf } from "../criteria/squared-error.ts";
import { isLopsided } from "../error-unit.ts";
import { Bounds } from "../monotone/bounds.ts";
import { type Node, newNode } from "../node.ts";
import { GrowthMeter } from "../progress.ts";
import { bestSubset } from "../splitters/best-subset.ts";
import { bestThreshold } from "../splitters/best-threshold.ts";
import type { CandidateSplit, NodeSearch, SplitChooser, Splitter } from "../splitters/search.ts";
import { withDefaults } from "../splitters/splits.ts";
import { NodeOrders, type SortedNode } from "./node-orders.ts";
import { type Cases, Partitioner, sizeOf } from "./partitioner.ts";

/** What sets one greedy learner apart. The defaults are CART's (Breiman, Friedman, Olshen and Stone 1984). */
export interface GrowthRules {
  criterion?: Criterion;
  /** The default splits a category's levels in two. */
  splitCategory?: Splitter;
  /** The default takes the split on one column that the criterion scores highest. */
  chooseSplit?: SplitChooser;
  /** The default sends each row down one branch. */
  divide?: (split: Split, cases: Cases) => Cases[];
}

/** Squared error, or Gini impurity. Entropy stands in for that where costs are too lopsided for it. */
export function defaultCriterion(target: Target, unit = unitOf(target)): Criterion {
  if (target.task === "regression") return new SquaredError(target, unit);
  return isLopsided(target) ? new Entropy(target) : new Gini(target);
}

/** What the splits above a node have left for it. */
export interface Room {
  depth: number;
  mostLeaves: number;
}

export function roomBelow({ depth, mostLeaves }: Room, children: number): Room {
  return { depth: depth + 1, mostLeaves: mostLeaves + 1 - children };
}

/** A leaf that may yet be split. */
export interface OpenNode extends Cases, Room, SortedNode {
  node: Node;
  bounds?: Bounds;
}

export interface Branching {
  parent: OpenNode;
  split: Split;
  children: OpenNode[];
}

/** Finds and makes the splits of one tree's nodes, in whichever order a builder asks for them. */
export class Grower {
  readonly data: Dataset;
  readonly limits: Limits;
  readonly criterion: Criterion;
  readonly #rules: GrowthRules;
  readonly #partitioner: Partitioner;
  readonly #orders: NodeOrders;
  readonly #pacer: Pacer;
  readonly #meter: GrowthMeter;

  constructor(
    data: Dataset,
    { maxDepth, maxLeaves, minLeaf }: Limits,
    rules: GrowthRules,
    context: FitContext,
  ) {
    this.data = data;
    this.limits = { maxDepth: Math.min(maxDepth, maxLeaves - 1), maxLeaves, minLeaf };
    this.criterion = rules.criterion ?? defaultCriterion(data.target);
    this.#rules = rules;
    this.#partitioner = new Partitioner(data);
    this.#orders = new NodeOrders(data);
    this.#pacer = new Pacer(context.signal);
    this.#meter = new GrowthMeter(data.rows, this.limits.maxDepth, context);
  }

  /** By default, the root. */
  open(
    { rows, fractions }: Cases = { rows: allRows(this.data.rows) },
    { depth, mostLeaves }: Room = { depth: 0, mostLeaves: this.limits.maxLeaves },
    span = { start: 0, end: this.data.rows },
    bounds = Bounds.of(this.data),
  ): OpenNode {
    return { node: newNode(), rows, fractions, depth, mostLeaves, span, bounds };
  }

  /** Notes the node's statistics, and says whether the limits let it be split. */
  enter({ node, rows, fractions, depth, mostLeaves }: OpenNode): boolean {
    const { limits } = this;
    node.stats = this.criterion.enter(rows, fractions);
    const hasRoom = depth < limits.maxDepth && mostLeaves > 1;
    const isOpen = hasRoom && !node.stats.isPure && allowsAnySplit(limits, rows.length);
    if (!isOpen) this.#meter.settled(node.stats.rows, depth);
    return isOpen;
  }

  /** Chooses a split for the node last entered. */
  async search(open: OpenNode, mostChildren = open.mostLeaves): Promise<Branching | undefined> {
    const { splitCategory = bestSubset, chooseSplit } = this.#rules;
    const { features } = this.data;
    const { stats } = open.node;
    const pacer = this.#pacer;
    const keepsOrders = this.#dividesOrders(open);
    let unreported = stats.rows;
    const node: NodeSearch = {
      rows: open.rows,
      stats,
      criterion: this.criterion,
      constraints: this.limits,
      bounds: open.bounds,
      mostChildren,
      partitioner: this.#partitioner,
      pacer,
      sorted: (column) => this.#orders.sorted(open, column, keepsOrders),
      eachColumn: async (visit) => {
        for (let column = 0; column < features.length; column++) {
          if (pacer.due) await pacer.pause();
          visit(column);
          this.#meter.searched(unreported / features.length, open.depth);
        }
        unreported = 0;
      },
      bestOf(column, floor = -Infinity) {
        const splitter = isCategory(features[column]) ? splitCategory : bestThreshold;
        return splitter(node, features[column], node.sorted(column), floor);
      },
      async bestOfAll() {
        let best: CandidateSplit | undefined;
        await node.eachColumn((column) => {
          best = node.bestOf(column, best?.score) ?? best;
        });
        return best;
      },
    };
    const best = await (chooseSplit ? chooseSplit(node) : node.bestOfAll());
    this.#meter.searched(unreported, open.depth);
    if (!best) this.#meter.settled(stats.rows, open.depth + 1);
    return best && this.#branching(open, best.split);
  }

  branch({ parent, split, children }: Branching): void {
    parent.node.split = split;
    parent.node.children = children.map((child) => child.node);
    if (this.#dividesOrders(parent)) this.#orders.divide(parent, children);
  }

  /** Only children that are searched need orders, and a tree of two levels has too few of those to repay dividing. */
  #dividesOrders({ depth }: OpenNode): boolean {
    return Math.max(depth, 1) + 1 < this.limits.maxDepth;
  }

  #branching(parent: OpenNode, split: Split): Branching {
    const parts =
      this.#rules.divide?.(split, parent) ??
      this.#partitioner.divide(split, parent.rows).map((rows) => ({ rows }));
    const room = roomBelow(parent, parts.length);
    const sizes = parts.map((part) => sizeOf(part, this.data.target.weights));
    const { bounds } = parent;
    const below = bounds?.below(
      split,
      parts.map(({ rows }) => bounds.spanOf(rows)),
    );
    const children = parts.map((part, place) => this.open(part, room, parent.span, below?.[place]));
    return { parent, split: withDefaults(split, sizes), children };
  }
}
