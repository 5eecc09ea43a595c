import { Pacer } from "../../core/pacer.ts";
import { type Dataset, type Feature, isCategory } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { type FeatureLookup, featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import { branchCount } from "../../tree/shape.ts";
import type { Split } from "../../tree/tree.ts";
import type { FitContext } from "../learner.ts";
import { bestSubset } from "./best-subset.ts";
import { bestThreshold } from "./best-threshold.ts";
import type { Criterion, NodeFit } from "./criterion.ts";
import { FilteredOrders, type NodeOrders, PartitionedOrders, type Span } from "./node-orders.ts";
import { GrowthMeter } from "./progress.ts";
import type { CandidateSplit, NodeSearch, SplitChooser, Splitter } from "./search.ts";

export interface GreedyNode extends Draft, Pick<NodeFit, "cost" | "risk"> {
  children?: GreedyNode[];
  /** Under a leaf budget, whether the split sets one row apart and changes no prediction. */
  isIdle?: boolean;
}

export interface GrowthRules {
  criterion: Criterion;
  /** May be infinite. */
  maxDepth: number;
  minLeaf: number;
  /** By default, infinite. */
  maxLeaves?: number;
  /** Splits a category. The default parts its levels in two. */
  splitCategory?: Splitter;
  /** The default takes the split on one column that the criterion scores highest. */
  chooseSplit?: SplitChooser;
}

/** A leaf that may yet be split. */
export interface Bud extends Span {
  node: GreedyNode;
  depth: number;
}

export interface Branching {
  bud: Bud;
  split: Split;
  children: Bud[];
}

/** Finds and makes the splits of one tree's nodes, in whichever order a builder asks for them. */
export class NodeSplitter {
  readonly #features: Feature[];
  readonly #lookup: FeatureLookup;
  readonly #rules: Required<GrowthRules>;
  readonly #orders: NodeOrders;
  readonly #pacer: Pacer;
  readonly #meter: GrowthMeter;

  constructor({ features, rows }: Dataset, rules: GrowthRules, context: FitContext) {
    const {
      maxLeaves = Infinity,
      splitCategory = bestSubset,
      chooseSplit = (node) => node.bestOfAll(),
    } = rules;
    const maxDepth = Math.min(rules.maxDepth, maxLeaves - 1);
    const searchesFewNodes = maxDepth <= (splitCategory === bestSubset ? 2 : 1);
    this.#features = features;
    this.#lookup = featureLookup(features);
    this.#rules = { ...rules, maxDepth, maxLeaves, splitCategory, chooseSplit };
    this.#orders = new (searchesFewNodes ? FilteredOrders : PartitionedOrders)(features, rows);
    this.#pacer = new Pacer(context.signal);
    this.#meter = new GrowthMeter(rows, maxDepth, context);
  }

  /** Notes the node's cost, and says whether the rules let it be split. */
  enter({ node, depth, rows }: Bud): boolean {
    const { criterion, maxDepth, minLeaf } = this.#rules;
    const { cost, risk, isPure } = criterion.enter(rows);
    node.cost = cost;
    node.risk = risk;
    const isOpen = !isPure && depth < maxDepth && rows.length >= 2 * minLeaf;
    if (!isOpen) this.#meter.settled(rows.length, depth);
    return isOpen;
  }

  /** Chooses a split for the node last entered. */
  async search(bud: Bud, mostChildren = Infinity): Promise<Branching | undefined> {
    const { criterion, minLeaf, splitCategory, chooseSplit } = this.#rules;
    const { rows, depth } = bud;
    const features = this.#features;
    const pacer = this.#pacer;
    let unreported = rows.length;
    const node: NodeSearch = {
      rows,
      criterion,
      minLeaf,
      pacer,
      sorted: (column) => this.#orders.sorted(column),
      bestOf(column, floor = -Infinity) {
        const feature = features[column];
        const search = { criterion, feature, order: node.sorted(column), minLeaf, mostChildren, floor };
        return (isCategory(feature) ? splitCategory : bestThreshold)(search);
      },
      bestOfAll: async () => {
        let best: CandidateSplit | undefined;
        for (let column = 0; column < features.length; column++) {
          if (pacer.due) await pacer.pause();
          best = node.bestOf(column, best?.score) ?? best;
          this.#meter.searched(unreported / features.length, depth);
        }
        unreported = 0;
        return best;
      },
    };
    this.#orders.enter(bud);
    const best = await chooseSplit(node);
    this.#meter.searched(unreported, depth);
    if (!best) this.#meter.settled(rows.length, depth);
    return best && this.#partition(bud, best.split);
  }

  branch({ bud, split, children }: Branching): void {
    bud.node.split = split;
    bud.node.children = children.map((child) => child.node);
    if (bud.depth + 1 < this.#rules.maxDepth) this.#orders.divide(children);
  }

  #partition(bud: Bud, split: Split): Branching {
    let { start } = bud;
    const children = partitionRows(bud.rows, routerFor(split, this.#lookup), branchCount(split)).map(
      (rows): Bud => {
        start += rows.length;
        return { node: { cost: 0, risk: 0 }, depth: bud.depth + 1, start: start - rows.length, rows };
      },
    );
    return { bud, split, children };
  }
}
