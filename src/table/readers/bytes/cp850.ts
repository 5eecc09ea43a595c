// A module of its own, so that a bundler fetches this one codec and not the library's hundred others.
export { cp850 } from "iconv-lite/codecs";
