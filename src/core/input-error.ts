/** A fault in what the user gave us, not in Copse. The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
