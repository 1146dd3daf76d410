import { findNodeAtLocation, type JSONPath, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "../inputError";
import { LIMITS } from "../limits";
import { formatCount } from "../text";

function placeOf(text: string, offset: number): string {
  let [line, start] = [1, 0];
  for (let at = 0; at < offset; at++) {
    if (text[at] !== "\n" && (text[at] !== "\r" || text[at + 1] === "\n")) continue;
    line++;
    start = at + 1;
  }
  return `Line ${line}, column ${offset - start + 1}`;
}

/** Where a path leads in JSON text, or where its nearest existing parent does. */
export function placeOfPath(text: string, path: JSONPath): string {
  const tree = parseTree(text);
  for (let length = path.length; tree && length > 0; length--) {
    const node = findNodeAtLocation(tree, path.slice(0, length));
    if (node) return placeOf(text, node.parent?.type === "property" ? node.parent.offset : node.offset);
  }
  return placeOf(text, tree?.offset ?? 0);
}

const SYNTAX_ADVICE: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidCommentToken: 'JSON has no comments. Remove it, or use a step\'s "note".',
  CommaExpected: "a comma is missing before this.",
  ColonExpected: "a colon is missing before this.",
  PropertyNameExpected: "a key in double quotes is expected here.",
  ValueExpected: "a value is expected here.",
  EndOfFileExpected: "there is more text after the end of the JSON.",
  UnexpectedEndOfString: "this text has no closing quote on its line. Write a line break as \\n.",
  InvalidEscapeCharacter: "this text has a backslash that starts no escape. Write a backslash as \\\\.",
  InvalidCharacter: "this text holds a raw tab or control character. Write a tab as \\t.",
};

function syntaxError(text: string, code: ReturnType<typeof printParseErrorCode>, offset: number): InputError {
  const found = text.slice(offset, offset + 1);
  const before = text.slice(0, offset).trimEnd();
  if (found === "")
    return new InputError(`${placeOf(text, before.length)}: the text stops before the JSON ends. Was it cut off?`);
  if ("]}".includes(found) && before.endsWith(",")) {
    return new InputError(`${placeOf(text, before.length - 1)}: remove this trailing comma.`);
  }
  const advice = /\s/.test(found)
    ? "this is a special space, which JSON does not allow. Retype it as a plain one."
    : (SYNTAX_ADVICE[code] ?? 'this is not valid JSON. Keys and text need straight double quotes (").');
  return new InputError(`${placeOf(text, offset)}: ${advice}`);
}

/** The parser builds a token a character at a time, so a huge one would cost forty times its size. */
function checkTokenLengths(text: string): void {
  let isQuoted = false;
  for (let at = 0, start = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (!isQuoted && char > " ") start = at;
    if (char === '"') isQuoted = !isQuoted;
    else if (char === "\\") at++;
    if (at - start > LIMITS.tokenLength) {
      const what = isQuoted ? "this text" : "the blank space after this";
      throw new InputError(`${placeOf(text, start)}: ${what} is over ${formatCount(LIMITS.tokenLength)} characters.`);
    }
  }
}

/** `JSON.parse`, but its errors name their place, a repeated key is one of them, and the limits come first. */
export function parseJson(text: string): unknown {
  checkTokenLengths(text);
  const open: (Set<string> | null)[] = [];
  let values = 0;
  const count = (): void => {
    if (++values > LIMITS.jsonValues) {
      throw new InputError(
        `This holds over ${formatCount(LIMITS.jsonValues)} values; a scenario can have ${formatCount(LIMITS.steps)} steps.`,
      );
    }
  };
  const enter = (keys: Set<string> | null, offset: number): void => {
    count();
    if (open.push(keys) > LIMITS.nesting) {
      throw new InputError(`${placeOf(text, offset)}: nested more than ${LIMITS.nesting} levels deep.`);
    }
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => enter(new Set(), offset),
      onArrayBegin: (offset) => enter(null, offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: count,
      onObjectProperty(key, offset) {
        const keys = open.at(-1);
        if (keys?.has(key))
          throw new InputError(`${placeOf(text, offset)}: "${key.slice(0, 40)}" is given twice. Keep one.`);
        if ((keys?.add(key).size ?? 0) > LIMITS.fields) {
          throw new InputError(`${placeOf(text, offset)}: an object can have ${LIMITS.fields} fields.`);
        }
      },
      onError(code, offset) {
        throw syntaxError(text, printParseErrorCode(code), offset);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}
