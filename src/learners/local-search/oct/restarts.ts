import { type Random, randomIndex, shuffle } from "../../../core/random.ts";
import { type Dataset, type Feature, isCategory, levelsOf } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import { categorySplit, missingSplit } from "../../core/splitters/splits.ts";
import type { LocalSearch } from "./local-search.ts";
import { BLANK, forkOf, type Place, type Subtree } from "./subtree.ts";

/** A random start has this many levels of splits at most. The search grows the rest. */
const MOST_RANDOM_LEVELS = 3;
/** Above a subtree of more leaves than this, a restart seldom pays, and costs much. */
const MANY_LEAVES = 16;
const MOST_DRAWS = 200;

/** Iterated local search: one random subtree at a time, perhaps the whole tree, is upset and searched again. */
export class Restarts {
  readonly #features: Feature[];
  readonly #search: LocalSearch;
  readonly #random: Random;
  /** By row, under the subtree that is being upset. */
  readonly #losses: Float64Array;

  constructor({ features, rows }: Dataset, search: LocalSearch, random: Random) {
    this.#features = features;
    this.#search = search;
    this.#random = random;
    this.#losses = new Float64Array(rows);
  }

  /** The tree, or one at least as good. */
  async upset(tree: Subtree, place: Place): Promise<Subtree> {
    const random = this.#random;
    const { split, children } = tree;
    const { rows, levels, leaves } = place;
    if (!split || !children || levels <= 2 || random() < (tree.leaves > MANY_LEAVES ? 0.1 : 0.45)) {
      const rival = await this.#search.settle(this.#startNear(tree, place), place);
      return rival.cost <= tree.cost ? rival : tree;
    }
    // The side that loses more has more to gain.
    const [left, right] = children;
    const side = Number(random() * (left.cost + right.cost) >= left.cost);
    const child = await this.upset(children[side], {
      rows: this.#search.divide(split, rows)[side],
      levels: levels - 1,
      leaves: leaves - children[1 - side].leaves,
    });
    if (child.cost >= children[side].cost) return tree;
    return this.#search.settle(forkOf(split, children.with(side, child)), place);
  }

  /** A random tree, or the old subtrees under a random split, or a random tree under one of the old splits. */
  #startNear(tree: Subtree, place: Place): Subtree {
    const random = this.#random;
    this.#search.score(tree, place.rows, this.#losses);
    if (!tree.children) return this.#randomTree(place);
    const children = random() < 0.5 ? tree.children : tree.children.toReversed();
    const kind = random();
    if (kind < 0.45) return forkOf(this.#randomSplit(place.rows), children);
    return this.#randomTree(place, kind < 0.7 ? children[0].split : undefined);
  }

  /** The last level is left for the search, which finds the best split there at once. */
  #randomTree({ rows, levels, leaves }: Place, given?: Split): Subtree {
    if (levels <= 1 || leaves <= 1 || rows.length < 2) return BLANK;
    const split = given ?? this.#randomSplit(rows);
    const [leftRows, rightRows] = this.#search.divide(split, rows);
    const below = Math.min(levels - 1, MOST_RANDOM_LEVELS);
    const share = leaves < Infinity ? 1 + randomIndex(this.#random, leaves - 1) : leaves;
    const left = this.#randomTree({ rows: leftRows, levels: below, leaves: share });
    const right = this.#randomTree({ rows: rightRows, levels: below, leaves: leaves - left.leaves });
    return forkOf(split, [left, right]);
  }

  /** Cuts a number at a row that the tree gets wrong, since a better cut lies near some such row, or deals a category's levels out. */
  #randomSplit(rows: Int32Array): Split {
    const random = this.#random;
    const feature = this.#features[randomIndex(random, this.#features.length)];
    let row = rows[randomIndex(random, rows.length)];
    for (let draw = 0; draw < MOST_DRAWS && this.#losses[row] === 0; draw++)
      row = rows[randomIndex(random, rows.length)];
    const threshold = feature.values[row];
    const missing = randomIndex(random, 2);
    if (isCategory(feature)) {
      const codes = shuffle([...levelsOf(feature).keys()], random);
      const cut = 1 + randomIndex(random, codes.length - 1);
      if (codes.length > 1)
        return categorySplit(feature, [codes.slice(0, cut), codes.slice(cut)], missing, missing);
    } else if (Number.isFinite(threshold)) {
      return { kind: "threshold", column: feature.schema.name, threshold, missing };
    }
    return missingSplit(feature);
  }
}
