import { useEffect, useState } from "react";
import { messageOf } from "../../core/input-error.ts";
import type { Fitted } from "../../runtime/queries/fitting.ts";
import type { Problem } from "../../study/problem.ts";
import { type Panel, useApp } from "../store/index.ts";

/** Both are absent until the fit has ended. */
interface Refit {
  refitted?: { fitted: Fitted; problem: Problem };
  error?: string;
}

/** Once `wanted`, grows the panel's tree again with no rows held out. The page's own trees stay as they are. */
export function useRefit({ id: learner, options }: Panel, wanted: boolean): Refit {
  const table = useApp((state) => state.table);
  const held = useApp((state) => state.study?.problem);
  const [refit, setRefit] = useState<Refit>({});
  const isNeeded = wanted && !refit.refitted;

  useEffect(() => {
    if (!isNeeded || !table || !held) return;
    const problem = { ...held, testShare: 0 };
    const stop = new AbortController();
    setRefit({});
    table.queue("fit", { problem, learner, options }, { signal: stop.signal }).then(
      (fitted) => setRefit({ refitted: { fitted, problem } }),
      (error) => stop.signal.aborted || setRefit({ error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [isNeeded, table, held, learner, options]);

  return wanted ? refit : {};
}
