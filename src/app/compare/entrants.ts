import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { FitOptions } from "../../learners/learner.ts";
import type { Study } from "../../runtime/queries/fitting.ts";
import type { Trial } from "../../study/trial.ts";
import type { Tree } from "../../tree/tree.ts";

import { useApp } from "../store/state.ts";

/** A learner whose tree answers the present settings. */
export interface Entrant {
  id: string;
  label: string;
  options: FitOptions;
  /** Its place in the registry, which gives it the same colour in every chart. */
  style: number;
  trial: Trial;
  tree: Tree;
}

/** What every view of the comparison is given. There is at least one entrant. */
export interface Contest {
  study: Study;
  entrants: Entrant[];
}

export function useContest(): Contest | undefined {
  const study = useApp((state) => state.study);
  const learners = useApp((state) => state.learners);
  const done = useApp(
    useShallow((state) => state.panels.filter((panel) => panel.state === "done" && !panel.isSaved)),
  );
  return useMemo(() => {
    const entrants = done.flatMap(({ id, label, options, fitted }) => {
      if (!fitted) return [];
      const style = learners.findIndex((learner) => learner.id === id);
      return [
        {
          id,
          label,
          options,
          style,
          trial: fitted.trial,
          tree: fitted.trial.tree,
        },
      ];
    });
    return study && entrants.length > 0 ? { study, entrants } : undefined;
  }, [study, learners, done]);
}

export function useIsGrowing(): boolean {
  return useApp((state) => state.panels.some((panel) => panel.state === "running"));
}
