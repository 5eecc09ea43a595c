import { Pacer } from "../core/pacer.ts";
import { type Plane, planeOf } from "../evaluate/plane.ts";
import { type Regions, regionsOf } from "../evaluate/regions.ts";
import { scoreTree } from "../evaluate/score.ts";
import type { FitContext } from "../learners/learner.ts";
import { findLearner } from "../learners/registry.ts";
import type { Tree } from "../tree/tree.ts";
import type { Configuration } from "./configuration.ts";
import type { Prepared } from "./problem.ts";

/** The two columns to plot. */
export interface PlaneRequest {
  x: string;
  y: string;
}

export interface RegionMap {
  plane: Plane;
  regions: Regions;
  /** On the held-out rows, or without any, on the training rows. */
  score: number;
}

export async function mapTrees(
  prepared: Prepared,
  request: PlaneRequest & { trees: Tree[] },
  context: FitContext,
): Promise<RegionMap[]> {
  const pacer = new Pacer(context.signal);
  const maps: RegionMap[] = [];
  for (const tree of request.trees) {
    maps.push(mapTree(prepared, request, tree));
    if (pacer.due) await pacer.pause();
  }
  return maps;
}

/** Grows a tree that sees only the plane's two columns, so that its map hides nothing. */
export async function mapRegrown(
  prepared: Prepared,
  request: PlaneRequest & Configuration,
  context: FitContext,
): Promise<RegionMap> {
  const { x, y, learner, options } = request;
  const { train } = prepared;
  const features = train.features.filter(({ schema }) => schema.name === x || schema.name === y);
  return mapTree(
    prepared,
    request,
    await findLearner(learner.id).fit({ ...train, features }, options, context),
  );
}

function mapTree({ train, test }: Prepared, { x, y }: PlaneRequest, tree: Tree): RegionMap {
  const plane = planeOf(train, x, y);
  return {
    plane,
    regions: regionsOf(tree, train, plane),
    score: scoreTree(tree, test.rows > 0 ? test : train),
  };
}
