import { type DependencyList, useEffect, useMemo, useState } from "react";
import { messageOf } from "../core/input-error.ts";
import type { Queries } from "../runtime/workers/queries.ts";
import type { Watcher } from "../study/compare/cross-validation.ts";
import type { Executor } from "../study/compare/jobs.ts";
import type { Problem } from "../study/problem/problem.ts";
import { useShell, useWorkspace } from "./shell.ts";

/** `data` and `error` are unset while the answer is on its way. Work that reports as it goes fills `data` in early. */
export interface Answer<Data> {
  data?: Data;
  error?: string;
  /** The last data that came, even for an earlier question, for a view that should hold still. */
  latest?: Data;
}

/** Asks nothing if it returns nothing. */
type Ask<Data> = (run: Executor<Queries>, watcher: Required<Watcher<Data>>) => Promise<Data> | undefined;

/**
 * The one way for a screen to get a result from the rows. It asks again whenever the table, the problem or
 * `dependencies` change, cancels what it asked before, and never gives an earlier question's answer as `data`.
 */
export function useAnswer<Data>(
  ask: Ask<Data>,
  dependencies: DependencyList,
  otherProblem?: Problem,
): Answer<Data> {
  const { workspace } = useShell();
  const table = useWorkspace((state) => state.table);
  const problem = useWorkspace((state) => otherProblem ?? state.study?.problem);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the linter checks them where this hook is called.
  const question = useMemo(() => ({ ask, problem }), [table, problem, ...dependencies]);
  const [answer, setAnswer] = useState<Answer<Data> & { question: object }>();

  useEffect(() => {
    if (!question.problem) return;
    const asking = new AbortController();
    const { signal } = asking;
    const show = (news: Answer<Data>): void => {
      if (!signal.aborted) setAnswer((before) => ({ latest: before?.latest, ...news, question }));
    };
    const onChange = (data: Data): void => show({ data, latest: data });
    question
      .ask(workspace.executor(signal, question.problem), { signal, onChange })
      ?.then(onChange, (error) => show({ error: messageOf(error) }));
    return () => asking.abort();
  }, [workspace, question]);

  return answer?.question === question ? answer : { latest: answer?.latest };
}
