import { useEffect, useState } from "react";
import { messageOf } from "../../core/input-error.ts";
import type { ArgsOf, QueryName, ResultOf } from "../../runtime/queries/index.ts";
import { useApp } from "./state.ts";

/** Neither is set while the answer is on its way. */
export interface Answer<Data> {
  data?: Data;
  error?: string;
}

/** Asks the page's table a light question, and again whenever `args`, which must be JSON, change. Null asks nothing. */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: ArgsOf<Name> | null,
): Answer<ResultOf<Name>> {
  const table = useApp((state) => state.table);
  const json = JSON.stringify(args, treesByIdentity);
  const question = `${table?.id} ${name} ${json}`;
  const [answer, setAnswer] = useState<Answer<ResultOf<Name>> & { question: string }>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: `question` stands for the name and the arguments.
  useEffect(() => {
    if (!table || args === null) return;
    const asking = new AbortController();
    table.query(name, args, { signal: asking.signal }).then(
      (data) => setAnswer({ question, data }),
      (error) =>
        asking.signal.aborted || table.closed.aborted || setAnswer({ question, error: messageOf(error) }),
    );
    return () => asking.abort();
  }, [table, question]);

  return answer?.question === question ? answer : {};
}

const treeIds = new WeakMap<object, number>();
let lastTreeId = 0;

/** A tree never changes, and may be too large to spell out on every render. */
function treesByIdentity(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("nodes" in value)) return value;
  if (!treeIds.has(value)) treeIds.set(value, ++lastTreeId);
  return treeIds.get(value);
}
