// The process behind the Python package, which runs it with Deno. It answers one call at a time, until its input ends.
import { InputError, messageOf } from "../core/input-error.ts";
import { CALLS, type Call } from "./calls.ts";
import { nextHeading, readBody, send } from "./wire.ts";

const PROGRESS_MS = 200;

let heading = nextHeading();
for (;;) {
  const { call, request } = readBody(await heading) as { call: keyof typeof CALLS; request: never };
  // Listening during the work is how the process learns that Python has ended.
  heading = nextHeading();
  const warnings: string[] = [];
  let progress = 0;
  const timer = setInterval(() => send({ progress }), PROGRESS_MS);
  try {
    const result = await (CALLS[call] as Call)(request, {
      // Work that has a signal pauses now and then, which lets the timer and the listener run.
      signal: new AbortController().signal,
      onProgress: ({ done }) => {
        progress = done;
      },
      onWarning: (warning) => warnings.push(warning),
    });
    send({ result, warnings });
  } catch (error) {
    send({ error: messageOf(error), isInput: error instanceof InputError, warnings });
  } finally {
    clearInterval(timer);
  }
}
