import { useEffect, useState } from "react";
import { messageOf } from "../../core/input-error.ts";
import { takingTurns } from "../../core/turns.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import type { TablePreview } from "../../study/problem/preview.ts";
import type { OpenProblem } from "../../study/problem/settings.ts";
import type { Peek } from "../../table/readers/peek.ts";
import { workers, workspace } from "../store/app.ts";

export interface Preview {
  /** The latest reading that worked. It stays while another is on its way, and goes if that fails. */
  read?: TablePreview & { table: TableHandle };
  error?: string;
  /** From 0 to 1 while the file is being read. */
  progress?: number;
}

/**
 * Reads a file in the worker, and again whenever `source` changes, and says what the choices make of it. The page's own
 * table is reused, not reread.
 */
export function usePreview(source: TableSource, choices: Partial<OpenProblem>): Preview {
  const [preview, setPreview] = useState<Preview>({ progress: 0 });
  const [table, setTable] = useState<TableHandle>();

  useEffect(() => {
    const wanted = new AbortController();
    const { signal } = wanted;
    const onProgress = (progress: number): void => {
      if (!signal.aborted) setPreview(({ read }) => ({ read, progress }));
    };
    const open = async (): Promise<TableHandle> => {
      const current = workspace.state.table;
      if (current?.source === source) return current;
      const table = await workers.open(source, { signal, onProgress });
      if (signal.aborted) table.close();
      else signal.addEventListener("abort", () => table.close());
      return table;
    };
    onProgress(0);
    open().then(
      (table) => signal.aborted || setTable(table),
      (error) => signal.aborted || setPreview({ error: messageOf(error) }),
    );
    return () => wanted.abort();
  }, [source]);

  // One question at a time, so that typing does not queue up work on a large table.
  const [inTurn] = useState(takingTurns);
  const asked = JSON.stringify(choices);
  useEffect(() => {
    if (table?.source !== source) return;
    let isWanted = true;
    const ask = async (): Promise<void> => {
      const answer = isWanted && (await table.preview(JSON.parse(asked)));
      if (answer && isWanted) setPreview({ read: { ...answer, table } });
    };
    inTurn(ask).catch((error) => isWanted && setPreview({ error: messageOf(error) }));
    return () => {
      isWanted = false;
    };
  }, [table, source, asked, inTurn]);

  return preview;
}

/** The file's first lines and its sheets. Where it cannot be read at all, the preview says why. */
export function usePeek({ name, blob, options: { encoding, sheet } = {} }: TableSource): Peek {
  const [peek, setPeek] = useState<Peek>({ lines: [] });
  useEffect(() => {
    let isWanted = true;
    void workers
      .peek({ name, blob, options: { encoding, sheet } })
      .catch(() => ({ lines: [] }))
      .then((seen) => isWanted && setPeek(seen));
    return () => {
      isWanted = false;
    };
  }, [name, blob, encoding, sheet]);
  return peek;
}
