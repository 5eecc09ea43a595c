import { WorkerCrashedError } from "./spawn.ts";

/** Tries once more on a new worker. Work that kills that one too is itself the cause. */
export async function retryAfterCrash<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof WorkerCrashedError) return work();
    throw error;
  }
}
