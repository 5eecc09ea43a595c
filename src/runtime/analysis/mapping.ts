import { Pacer } from "../../core/pacer.ts";
import { type Plane, planeOf } from "../../evaluate/plane.ts";
import { type Regions, regionsOf } from "../../evaluate/regions.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { findLearner } from "../../learners/registry.ts";
import type { Problem } from "../../study/problem.ts";
import type { Tree } from "../../tree/tree.ts";
import type { FitRequest } from "../queries/fitting.ts";
import type { QueryContext } from "../workers/query.ts";

/** The two columns to plot. */
export interface PlaneRequest {
  problem: Problem;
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
  context: QueryContext,
  request: PlaneRequest & { trees: Tree[] },
): Promise<RegionMap[]> {
  const pacer = new Pacer(context.signal);
  const maps: RegionMap[] = [];
  for (const tree of request.trees) {
    maps.push(mapTree(context, request, tree));
    if (pacer.due) await pacer.pause();
  }
  return maps;
}

/** Grows a tree that sees only the plane's two columns, so that its map hides nothing. */
export async function mapRegrown(
  context: QueryContext,
  request: PlaneRequest & FitRequest,
): Promise<RegionMap> {
  const { problem, x, y, learner, options } = request;
  const { train } = context.prepare(problem);
  const features = train.features.filter(({ schema }) => schema.name === x || schema.name === y);
  return mapTree(context, request, await findLearner(learner).fit({ ...train, features }, options, context));
}

function mapTree({ prepare }: QueryContext, { problem, x, y }: PlaneRequest, tree: Tree): RegionMap {
  const { train, test } = prepare(problem);
  const plane = planeOf(train, x, y);
  return {
    plane,
    regions: regionsOf(tree, train, plane),
    score: scoreTree(tree, test.rows > 0 ? test : train),
  };
}
