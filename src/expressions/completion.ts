import { compile, type Scope } from "./compile";
import { ExpressionError, type Suggestion } from "./errors";

/** No scope has this name, so the type checker stops at it and lists the names that it knows there. */
const PROBE = "$cursor";

/** What closes the open brackets and the unfinished `?:` of an expression's start. */
function endingOf(start: string): string {
  const open: string[] = [];
  for (const [token] of start.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[()?:]/g)) {
    if (token === "(") open.push(")");
    else if (token === "?") open.push(" : true");
    else if (token === ")" || token === ":") open.pop();
  }
  return open.reverse().join("");
}

/** The names that can follow the text before the cursor, and where the word being typed begins. */
export function completionsAfter(before: string, scope: Scope): { from: number; suggestions: readonly Suggestion[] } {
  const start = before.replace(/[\w$]*$/, "");
  try {
    compile(start + PROBE + endingOf(start), scope);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    if (error.span.from === start.length) return { from: start.length, suggestions: error.suggestions };
  }
  return { from: start.length, suggestions: [] };
}
