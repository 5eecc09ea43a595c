import { firstIndexWhere } from "./bisect.ts";
import type { Criterion } from "./criterion.ts";
import type { Branching, Bud, GreedyNode, NodeSplitter } from "./node-splitter.ts";

interface Offer extends Branching {
  /** The impurity that the split removes, for each leaf that it adds. */
  gain: number;
  isIdle: boolean;
}

/**
 * Spends a budget of leaves on whichever split gains most, as scikit-learn's `max_leaf_nodes` does.
 * An idle split stays only if it leads to another. If not, its leaves go back into the budget.
 */
export async function growBestFirst(
  root: Bud,
  splitter: NodeSplitter,
  criterion: Criterion,
  maxLeaves: number,
): Promise<void> {
  let spare = maxLeaves - 1;
  /** By ascending gain. Of equal ones, the oldest is last. */
  let offers: Offer[] = [];
  const idle: GreedyNode[] = [];

  async function consider(bud: Bud): Promise<void> {
    // With no leaf to spare, a bud may still get one that an idle split gives back.
    const branching = splitter.enter(bud) && (await splitter.search(bud, Math.max(2, spare + 1)));
    if (!branching) return;
    const offer = appraise(branching, criterion);
    const place = firstIndexWhere(offers.length, (index) => offers[index].gain >= offer.gain);
    offers.splice(place, 0, offer);
  }

  async function accept(offer: Offer): Promise<void> {
    splitter.branch(offer);
    spare -= offer.children.length - 1;
    offer.bud.node.isIdle = offer.isIdle;
    if (offer.isIdle) idle.push(offer.bud.node);
    for (const child of offer.children) await consider(child);
  }

  function refund(node: GreedyNode): void {
    const { children = [] } = node;
    spare += children.length - 1;
    offers = offers.filter(({ bud }) => !children.includes(bud.node));
    node.split = node.children = undefined;
  }

  await consider(root);
  while (spare > 0 && offers.length > 0) {
    const [offer] = offers.splice(-1);
    if (offer.children.length - 1 <= spare) await accept(offer);
    else await consider(offer.bud);
    if (spare > 0 && offers.length > 0) continue;
    for (const node of idle.splice(0).reverse()) if (wastesLeaf(node)) refund(node);
  }
}

/** Whether the node's split is idle, and leads to no other. */
export function wastesLeaf({ isIdle = false, children = [] }: GreedyNode): boolean {
  return isIdle && children.every((child) => !child.split);
}

function appraise(branching: Branching, criterion: Criterion): Offer {
  const { bud, children } = branching;
  const fits = children.map(({ rows }) => criterion.enter(rows));
  return {
    ...branching,
    gain: fits.reduce((gain, { cost }) => gain - cost, bud.node.cost) / (children.length - 1),
    isIdle:
      children.some(({ rows }) => rows.length === 1) &&
      fits.every(({ prediction }) => prediction === fits[0].prediction),
  };
}
