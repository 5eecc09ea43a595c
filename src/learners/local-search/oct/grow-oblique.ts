import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { grow as growOct, type Options } from "./grow.ts";
import { perturbationStep } from "./planes.ts";

export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  return growOct(data, options, context, perturbationStep);
}
