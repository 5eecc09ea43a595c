import { messageOf } from "../../core/input-error.ts";
import type { SavedTreeScores } from "../../runtime/queries/saved-tree.ts";
import { leafCount, treeDepth } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Panel, useApp } from "./state.ts";

interface SavedTree {
  name: string;
  tree: Tree;
}

const savedTrees = new Map<string, SavedTree>();
let lastId = 0;

/** Puts a tree from a file on the page, beside the fitted ones. */
export function addSavedTree(name: string, tree: Tree): void {
  const id = `saved-${++lastId}`;
  savedTrees.set(id, { name, tree });
  const panel: Panel = { ...panelOf(id, { name, tree }), state: "running" };
  useApp.setState(({ savedPanels }) => ({ savedPanels: [...savedPanels, panel] }));
  score(id, { name, tree });
}

export function removeSavedTree(id: string): void {
  savedTrees.delete(id);
  useApp.setState(({ savedPanels }) => ({ savedPanels: savedPanels.filter((panel) => panel.id !== id) }));
}

export function rescoreSavedTrees(): void {
  for (const [id, saved] of savedTrees) score(id, saved);
}

async function score(id: string, saved: SavedTree): Promise<void> {
  const { table, study } = useApp.getState();
  let panel = panelOf(id, saved);
  if (table && study) {
    panel = await table.query("scoreSavedTree", { problem: study.problem, tree: saved.tree }).then(
      (scores) =>
        panelOf(id, saved, `Scored on ${table.source.name}, whose test rows it may have seen.`, scores),
      (error) => panelOf(id, saved, `Not scored on ${table.source.name}. ${messageOf(error)}`),
    );
  }
  if (study !== useApp.getState().study) return;
  useApp.setState(({ savedPanels }) => ({
    savedPanels: savedPanels.map((old) => (old.id === id ? panel : old)),
  }));
}

function panelOf(id: string, { name, tree }: SavedTree, note?: string, scores?: SavedTreeScores): Panel {
  const { trainScore = Number.NaN, testScore = null, evidence = { splits: [] } } = scores ?? {};
  const size = { leaves: leafCount(tree), depth: treeDepth(tree) };
  return {
    id,
    label: name,
    description: `A saved ${tree.learner} tree`,
    source: name,
    options: { maxDepth: size.depth, seed: 0, ...tree.options },
    state: "done",
    isSaved: true,
    note,
    fitted: {
      evidence,
      trial: { learner: tree.learner, tree, trainScore, testScore, ms: Number.NaN, ...size },
    },
  };
}
