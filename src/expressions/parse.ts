import jsep from "jsep";
import { ExpressionError, type Span } from "./errors";
import { EXPRESSION_LIMITS } from "./limits";

export type Name = Span & { readonly name: string };

/** The subset of JavaScript's expressions that rules and invariants are written in. */
export type Syntax = Span &
  Readonly<
    | { kind: "literal"; value: number | string | boolean | null }
    | { kind: "name"; name: string }
    | { kind: "field"; object: Syntax; field: Name }
    | { kind: "call"; callee: Syntax; args: readonly Syntax[] }
    | { kind: "unary"; operator: string; operand: Syntax }
    | { kind: "binary"; operator: Name; left: Syntax; right: Syntax }
    | { kind: "conditional"; test: Syntax; ifTrue: Syntax; ifFalse: Syntax }
    | { kind: "arrow"; parameter: Name; body: Syntax }
  >;

jsep.addBinaryOp("=>", 0.1, true);
// Parsed only so that the type checker can say what was meant.
for (const operator of ["=", "=<", "<>", "and", "or"]) jsep.addBinaryOp(operator, 6);

/** jsep's messages, by their start. */
const PLAIN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^Expected expression after (.+)/, "something must follow `$1`."],
  [/^(?:Unclosed \(|Expected \)).*/, "a `(` is never closed."],
  [/^Unclosed quote.*/s, "a quote is never closed."],
  [/^Expected :.*/, "a `?` needs its `:`."],
  [/^Unexpected "(.)"$/s, "`$1` cannot stand here."],
  [/^(?:Unexpected |missing unaryOp argument|Expected expression)$/, "the expression ends too soon."],
  [/^Expected comma/, "a comma is missing."],
  [/^.*/s, "this cannot be read as an expression."],
];

const NOT_IN_THE_SUBSET: Readonly<Record<string, string>> = {
  Compound: "write one expression. Join conditions with `&&` or `||`.",
  SequenceExpression: "a comma cannot stand here. An arrow function takes one name, as in `n => n.electionWon`.",
  ArrayExpression: "lists cannot be written out. Compare with each value, and join the comparisons with `||`.",
  MemberExpression: "read a field with a plain dot, and a list with `.every`, `.some` or `.filter`.",
};

function parseTree(source: string): jsep.Expression {
  try {
    return jsep(source);
  } catch (error) {
    const { index = 0, description = "" } = error as { index?: number; description?: string };
    const [pattern, words] = PLAIN_WORDS.find(([start]) => start.test(description)) as (typeof PLAIN_WORDS)[number];
    const from = Math.min(index, source.trimEnd().length - 1);
    throw new ExpressionError(description.replace(pattern, words), { from, to: from + 1 });
  }
}

/** jsep keeps no positions. A tree's tokens come in the order of the text, so a cursor finds each of them again. */
class Locator {
  private cursor = 0;

  constructor(private readonly source: string) {}

  convert(node: jsep.Expression, depth: number): Syntax {
    if (depth > EXPRESSION_LIMITS.nesting) this.refuse(`it nests more than ${EXPRESSION_LIMITS.nesting} deep.`);
    const start = this.cursor;
    let syntax = this.bare(node as jsep.CoreExpression, depth + 1);
    for (;;) {
      const opening = /\(\s*$/.exec(this.source.slice(start, syntax.from));
      const closing = /^\s*\)/.exec(this.source.slice(syntax.to));
      if (!opening || !closing) return syntax;
      this.cursor = syntax.to + closing[0].length;
      syntax = { ...syntax, from: start + opening.index, to: this.cursor };
    }
  }

  private take(name: string): Name {
    const from = this.source.indexOf(name, this.cursor);
    this.cursor = from + name.length;
    return { name, from, to: this.cursor };
  }

  private refuse(message: string): never {
    throw new ExpressionError(message, { from: Math.min(this.cursor, this.source.length - 1), to: this.source.length });
  }

  private bare(node: jsep.CoreExpression, depth: number): Syntax {
    const inner = (part: jsep.Expression): Syntax => this.convert(part, depth);
    switch (node.type) {
      case "Literal": {
        const { from, to } = this.take(node.raw);
        // jsep looks names up in a plain object, but only its own literals are ever found there.
        return { kind: "literal", value: node.value as number | string | boolean | null, from, to };
      }
      case "Identifier":
        return { kind: "name", ...this.take(node.name) };
      case "ThisExpression":
        return { kind: "name", ...this.take("this") };
      case "MemberExpression": {
        const object = inner(node.object);
        if (node.computed || node.optional) break;
        const field = this.take(String(node.property.name));
        return { kind: "field", object, field, from: object.from, to: field.to };
      }
      case "CallExpression": {
        const callee = inner(node.callee);
        if (node.optional) this.refuse("`?.` cannot stand here.");
        this.take("(");
        const args = node.arguments.map(inner);
        return { kind: "call", callee, args, from: callee.from, to: this.take(")").to };
      }
      case "UnaryExpression": {
        const { from } = this.take(node.operator);
        const operand = inner(node.argument);
        return { kind: "unary", operator: node.operator, operand, from, to: operand.to };
      }
      case "BinaryExpression": {
        const [left, operator, right] = [inner(node.left), this.take(node.operator), inner(node.right)];
        const span = { from: left.from, to: right.to };
        if (operator.name !== "=>") return { kind: "binary", operator, left, right, ...span };
        if (left.kind === "name") return { kind: "arrow", parameter: left, body: right, ...span };
        throw new ExpressionError("`=>` follows a name, as in `n => n.electionWon`. Did you mean `>=`?", operator);
      }
      case "ConditionalExpression": {
        const [test, ifTrue, ifFalse] = [inner(node.test), inner(node.consequent), inner(node.alternate)];
        return { kind: "conditional", test, ifTrue, ifFalse, from: test.from, to: ifFalse.to };
      }
      case "Compound":
        if (node.body[0]) inner(node.body[0]);
    }
    return this.refuse(NOT_IN_THE_SUBSET[node.type] ?? "something is missing here.");
  }
}

/** Slides and word processors change these. Each has the length of its plain form, so positions stay. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  "\u00a0": " ",
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "−": "-",
};

const plainText = (source: string): string =>
  source.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\u00a0“”‘’−]/g, (found) => LOOKALIKES[found] ?? found);

export function parse(source: string): Syntax {
  if (source.length > EXPRESSION_LIMITS.length) {
    const span = { from: EXPRESSION_LIMITS.length, to: source.length };
    throw new ExpressionError(`it can have at most ${EXPRESSION_LIMITS.length} characters.`, span);
  }
  const text = plainText(source);
  if (text.trim() === "") throw new ExpressionError("write an expression.", { from: 0, to: source.length });
  return new Locator(text).convert(parseTree(text), 1);
}
