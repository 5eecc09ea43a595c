import { usesModel } from "../learners/learner.ts";
import type { Fitted } from "../runtime/workers/queries.ts";
import { type Comparison, candidateOf, type Scored } from "../study/compare/comparison.ts";
import { configure, switchedOn, whyUnsuited } from "../study/problem/configuration.ts";
import type { Study } from "../study/problem/problem.ts";
import { leafCount, treeDepth } from "../tree/shape.ts";
import { EDITED, type Tree } from "../tree/tree.ts";
import type { Panel, WorkspaceState } from "./state.ts";

/** What a learner's panel last showed, perhaps on an earlier visit. */
export interface Result extends Pick<Panel, "fitted" | "fittedFor"> {
  learner: string;
}

/** A tree of the user's own, dropped or edited, as it is stored. Plain JSON. */
export interface OwnTree {
  name: string;
  tree: Tree;
  /** For an edited tree, the one that it started from. */
  origin?: Tree;
}

let lastPanel = 0;
let lastSaved = 0;

/** The request that a panel must answer to be up to date. */
export function requestOf({ configuration }: Panel, { problem }: Study): string {
  return JSON.stringify([problem, configuration?.learner.id, configuration?.options]);
}

/**
 * The panels that the settings call for. One that `isCurrent` stays as it is. Any other is running, and until
 * it is done shows its earlier tree, if that predicts the same thing. A new table's earlier trees are its `results`.
 */
export function panelsFor(
  state: WorkspaceState,
  isCurrent: (panel: Panel) => boolean,
  results?: Result[],
): Panel[] {
  const { table, learners, settings, study, model, panels } = state;
  if (!table || !study) return panels;
  const saved = panels
    .filter(({ configuration }) => !configuration)
    .map((panel): Panel => (isCurrent(panel) ? panel : { ...panel, state: "running" }));

  const grown = switchedOn(learners, settings).map((learner): Panel => {
    const { label, description } = learner;
    const old = panels.find(({ configuration }) => configuration?.learner.id === learner.id);
    const configuration = configure(learner, settings);
    const fresh: Panel = {
      id: old?.id ?? `panel-${++lastPanel}`,
      label,
      description,
      source: table.source.name,
      configuration,
      state: "running",
    };
    const error = whyUnsuited(learner, study);
    if (error) return { ...fresh, state: "error", error, isUnsuited: true };
    if (usesModel(configuration) && model) {
      // Learners ignore this option, but every result is kept by its options, so none outlives its model.
      configuration.options.modelStamp = model.stamp;
      fresh.note = `Model: ${model.name}.`;
    }
    if (old && isCurrent(fresh)) return old;
    const { fitted, fittedFor } = (results ? results.find((each) => each.learner === learner.id) : old) ?? {};
    if (fitted?.trial.tree.target.name !== study.problem.target || fitted.trial.tree.task !== study.task)
      return fresh;
    return { ...fresh, fitted, fittedFor, state: fittedFor === requestOf(fresh, study) ? "done" : "running" };
  });
  return [...saved, ...grown];
}

export function ownPanel({ name, tree, origin }: OwnTree): Panel {
  return {
    id: `saved-${++lastSaved}`,
    label: name,
    description: tree.learner === EDITED ? "A tree edited by hand" : `A saved ${tree.learner} tree`,
    source: name,
    origin,
    state: "running",
    fitted: unscored(tree),
  };
}

/** Each tree is the same object until it is edited. */
export function ownTreesOf(panels: readonly Panel[]): OwnTree[] {
  return panels.flatMap(({ configuration, label, fitted, origin }) =>
    fitted && !configuration ? [{ name: label, tree: fitted.trial.tree, origin }] : [],
  );
}

/** Those of the user's own trees that suit the problem, with labels that say what they are. */
export function scoredOwnTrees(panels: readonly Panel[]): Scored[] {
  return panels.flatMap(({ id, label, state, fitted }) => {
    if (state !== "done" || !fitted?.aligned) return [];
    const { trial, aligned: tree } = fitted;
    const mark = tree.learner === EDITED ? "edited" : "dropped";
    return [
      { id, label: label.includes(`(${mark}`) ? label : `${label} (${mark})`, trial, tree, isOwn: true },
    ];
  });
}

export function unscored(tree: Tree): Fitted {
  const metric = tree.task === "regression" ? "rmse" : "accuracy";
  const size = { leaves: leafCount(tree), depth: treeDepth(tree) };
  return {
    trial: {
      learner: tree.learner,
      metric,
      tree,
      trainScore: Number.NaN,
      testScore: null,
      ms: Number.NaN,
      ...size,
    },
  };
}

/** Gives back `before` while the trees are the same, so that nothing is compared afresh for a progress bar. */
export function comparisonOf(study: Study, panels: Panel[], before?: Comparison): Comparison | undefined {
  const candidates = panels.flatMap(({ state, configuration, fitted }) =>
    state === "done" && configuration && fitted ? [candidateOf(configuration, fitted.trial)] : [],
  );
  if (candidates.length === 0) return undefined;
  const isUnchanged =
    before?.study === study &&
    before.candidates.length === candidates.length &&
    before.candidates.every(({ trial }, index) => trial === candidates[index].trial);
  return isUnchanged ? before : { study, candidates };
}
