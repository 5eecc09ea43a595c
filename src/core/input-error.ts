/** A fault in what the user gave us, not in Copse. The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name = "InputError";
}
