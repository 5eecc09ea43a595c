import { type PlotPlane, planeOf } from "../../evaluate/plane.ts";
import { type Regions, regionsOf } from "../../evaluate/regions.ts";
import { scoreTree } from "../../evaluate/score.ts";
import type { FitContext } from "../../learners/learner.ts";
import type { Tree } from "../../tree/tree.ts";
import { fitPredictor } from "../compare/trial.ts";
import type { Configuration } from "../problem/configuration.ts";
import type { Prepared } from "../problem/problem.ts";
import { rowsFor } from "./saved-tree.ts";

/** The two columns to plot. */
export interface PlaneRequest {
  x: string;
  y: string;
}

export interface RegionMap {
  plane: PlotPlane;
  regions: Regions;
  /** On the held-out rows, or without any, on the training rows. */
  score: number;
}

/** Grows a tree that sees only the plane's two columns, so that its map hides nothing. */
export async function mapRegrown(
  prepared: Prepared,
  request: PlaneRequest & Configuration,
  context: FitContext,
): Promise<RegionMap> {
  const { x, y } = request;
  const { train } = prepared;
  const features = train.features.filter(({ schema }) => schema.name === x || schema.name === y);
  const tree = (await fitPredictor(request, { ...train, features }, context)) as Tree;
  return mapTree(prepared, { x, y, tree });
}

export function mapTree(prepared: Prepared, { x, y, tree }: PlaneRequest & { tree: Tree }): RegionMap {
  const [train, test] = [rowsFor(prepared, tree, "train"), rowsFor(prepared, tree, "test")];
  const plane = planeOf(train, x, y);
  return {
    plane,
    regions: regionsOf(tree, train, plane),
    score: scoreTree(tree, test.rows > 0 ? test : train),
  };
}
