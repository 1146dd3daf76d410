import { deflateSync } from "node:zlib";

const HEAD = '{"format":"zenscope/1","cluster":{"nodes":[{"id":1}],"bootstrapConfigurations":[]},"steps":[';

/** Texts of up to `size` characters, each past another limit. */
export function oversizedInputs(size) {
  const filled = (piece, length = size) => piece.repeat(length / piece.length);
  return {
    "too large a file": filled("a", 2 * size),
    junk: filled("a "),
    "blank space": `{${filled(" ")}`,
    escapes: `{"title":"${filled("\\n")}"}`,
    nesting: `{"title":${filled("[")}`,
    "too many steps": `${HEAD}${filled('{"kind":"heal"},', size / 3)}{}]}`,
    "a list of faults": `${HEAD}{"kind":"bootstrap","node":1,"configuration":[${filled('"a",', size / 5)}1]}]}`,
    "an inflation bomb": `#v1.0.${deflateSync(Buffer.alloc(20 * size)).toString("base64url")}.z`,
    "too long a link": `#v1.0.${filled("A")}.z`,
    "a huge value from TLC": `State 1: <Initial predicate>\n/\\ messages = {${filled("1,\n")}`,
  };
}
