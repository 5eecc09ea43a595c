import { Inflate } from "pako";
import { InputError } from "../../../core/input-error.ts";

/** A piece can swell a thousandfold. */
const PIECE_BYTES = 2 ** 14;

/** Reads every member of the file, and checks each one's CRC. */
export async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const unpacked: Uint8Array[] = [];
  let inflator: Inflate | undefined;
  for await (const chunk of packed) {
    for (let at = 0; at < chunk.length && !inflator?.err; at += PIECE_BYTES) {
      // An inflator goes on to the next member by itself, unless its piece ended just there. Zeros are padding.
      if (!inflator || (inflator.ended && chunk[at] !== 0)) {
        inflator = Object.assign(new Inflate(), { onData: (bytes: Uint8Array) => void unpacked.push(bytes) });
      }
      inflator.push(chunk.subarray(at, at + PIECE_BYTES));
      yield* unpacked.splice(0);
    }
  }
  if (inflator?.ended && !inflator.err) return;
  throw new InputError(
    "The gzip file is damaged or cut short. Download it again, or unpack it to CSV first.",
  );
}
