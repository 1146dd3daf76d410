// A type checker that compiles to closures. Text never becomes code: only listed fields and helpers can be reached.
import { NO_NODES } from "../model/nodeSet";
import { ExpressionError, type Span, type Suggestion, TooMuchWork } from "./errors";
import { HELPERS, signatureOf } from "./helpers";
import { EQUALITY_OPERATORS, MISSPELT_OPERATORS, NUMERIC_OPERATORS } from "./operators";
import { type Name, parse, type Syntax } from "./parse";
import { sizeOfTerm, type Term } from "./term";
import { BOOLEAN, ID, NULL, NUMBER, SET, STRING, type Type } from "./types";
import { unknownName } from "./unknownName";

/** The names that an expression sees, in the order of their values. */
export type Scope = Readonly<Record<string, Type>>;

export interface Expression {
  readonly source: string;
  readonly root: Term;
  /** The names of its scope that it reads. */
  readonly names: ReadonlySet<string>;
  /** It names an id, or orders or adds ids, so renaming the nodes can change its value. */
  readonly namesNodes: boolean;
  /** The texts that it holds. */
  readonly strings: readonly string[];
}

type SyntaxOf<Kind extends Syntax["kind"]> = Extract<Syntax, { kind: Kind }>;
type Compute = Term["compute"];

const ARROW_METHODS = ["every", "some", "filter"] as const;
const LIST_MEMBERS: readonly Suggestion[] = [
  { name: "length", kind: "value", detail: NUMBER.name },
  ...ARROW_METHODS.map((name) => ({ name, kind: "function" as const, detail: "(x => …)" })),
  { name: "includes", kind: "function", detail: "(x)" },
];

const valuesIn = (entries: Iterable<readonly [string, Type]>): Suggestion[] =>
  [...entries].map(([name, type]) => ({ name, kind: "value", detail: type.name }));

const term = ({ from, to }: Span, operation: string, type: Type, parts: Term[], compute: Compute): Term => ({
  from,
  to,
  operation,
  type,
  parts,
  compute,
});

class Compiler {
  readonly names = new Set<string>();
  readonly strings: string[] = [];
  namesNodes = false;
  /** The scope, then the parameter of each arrow function that is open. */
  private readonly variables: [string, Type][];

  constructor(
    private readonly source: string,
    private readonly scope: Scope,
  ) {
    this.variables = Object.entries(scope);
  }

  compile(syntax: Syntax): Term {
    switch (syntax.kind) {
      case "literal":
        return this.literal(syntax);
      case "name":
        return this.name(syntax);
      case "field":
        return this.field(syntax);
      case "call":
        return syntax.callee.kind === "field" ? this.method(syntax, syntax.callee) : this.call(syntax);
      case "unary":
        return this.unary(syntax);
      case "binary":
        return this.binary(syntax);
      case "conditional":
        return this.conditional(syntax);
      case "arrow":
        throw new ExpressionError("`=>` belongs in `.every`, `.some` or `.filter`. Did you mean `>=`?", syntax);
    }
  }

  expect(syntax: Syntax, type: Type): Term {
    const found = this.compile(syntax);
    if (found.type === type || this.mixesIds(found.type, type)) return found;
    throw new ExpressionError(`${this.quote(found)} is ${found.type.name}, where ${type.name} is needed.`, found);
  }

  private quote({ from, to }: Span): string {
    return `\`${this.source.slice(from, Math.min(to, from + 60))}${to > from + 60 ? "…" : ""}\``;
  }

  /** An id may stand for a number, and a number for an id, at the price of symmetry. */
  private mixesIds(a: Type, b: Type): boolean {
    const mixes = (a === ID && b === NUMBER) || (a === NUMBER && b === ID);
    this.namesNodes ||= mixes;
    return mixes;
  }

  private commonType(a: Type, b: Type): Type | null {
    if (a === b) return a;
    if ((a === ID && b === NULL) || (a === NULL && b === ID)) return ID;
    return this.mixesIds(a, b) ? NUMBER : null;
  }

  private equality(place: Span, a: Type, b: Type): (a: unknown, b: unknown) => boolean {
    const equals = this.commonType(a, b)?.equals;
    if (!equals) throw new ExpressionError(`${a.name} cannot be compared with ${b.name}.`, place);
    return equals as (a: unknown, b: unknown) => boolean;
  }

  private literal(syntax: SyntaxOf<"literal">): Term {
    const { value } = syntax;
    if (typeof value === "string") this.strings.push(value);
    const type = { string: STRING, number: NUMBER, boolean: BOOLEAN }[typeof value as string] ?? NULL;
    return term(syntax, "literal", type, [], () => value);
  }

  private knownNames(): Suggestion[] {
    const helpers = [...HELPERS]
      .filter(([, { parameters }]) => !("params" in parameters) || "params" in this.scope)
      .map(([name, helper]): Suggestion => ({ name, kind: "function", detail: signatureOf(helper) }));
    return [...valuesIn(new Map([...this.variables, ["NO_NODES", SET]])), ...helpers];
  }

  private name(syntax: SyntaxOf<"name">): Term {
    const { name } = syntax;
    const slot = this.variables.findLastIndex(([known]) => known === name);
    const type = this.variables[slot]?.[1];
    if (type) {
      if (slot < Object.keys(this.scope).length) this.names.add(name);
      return term(syntax, "name", type, [], ({ values }) => values[slot]);
    }
    if (name === "NO_NODES") return term(syntax, "literal", SET, [], () => NO_NODES);
    const helper = HELPERS.get(name);
    if (helper) throw new ExpressionError(`call it, as in \`${name}${signatureOf(helper)}\`.`, syntax);
    throw unknownName(`there is no \`${name}\` here`, syntax, this.knownNames());
  }

  private unknownMember({ type }: Term, member: Name): ExpressionError {
    const problem = `${type.name} has no field \`${member.name}\``;
    if (type === SET) return new ExpressionError(`${problem}. Use \`sizeOf(set)\` or \`has(set, id)\`.`, member);
    return unknownName(problem, member, type.element ? LIST_MEMBERS : valuesIn(type.fields ?? []));
  }

  private field(syntax: SyntaxOf<"field">): Term {
    const object = this.compile(syntax.object);
    const { name } = syntax.field;
    const member = object.type.element && LIST_MEMBERS.find((known) => known.name === name);
    if (member?.kind === "function")
      throw new ExpressionError(`call it, as in \`.${name}${member.detail}\`.`, syntax.field);
    const type = member ? NUMBER : object.type.fields?.get(name);
    if (!type) throw this.unknownMember(object, syntax.field);
    const read = object.compute;
    const compute: Compute = (at) => (read(at) as Record<string, unknown>)[name];
    return { ...term(syntax, "field", type, [object], compute), field: name };
  }

  private call(syntax: SyntaxOf<"call">): Term {
    const { callee, args } = syntax;
    const helper = callee.kind === "name" && HELPERS.get(callee.name);
    if (!helper) throw new ExpressionError(`${this.quote(this.compile(callee))} cannot be called.`, callee);
    const types = Object.values(helper.parameters);
    const parts = args.slice(0, types.length).map((arg, at) => this.expect(arg, types[at] as Type));
    if (args.length !== types.length) {
      throw new ExpressionError(`call it as \`${callee.name}${signatureOf(helper)}\`.`, syntax);
    }
    const [a, b, c] = parts.map(({ compute }) => compute);
    const call = helper.call as (...args: unknown[]) => unknown;
    return term(syntax, callee.name, helper.result, parts, (at) => call(a?.(at), b?.(at), c?.(at)));
  }

  private method(syntax: SyntaxOf<"call">, callee: SyntaxOf<"field">): Term {
    const list = this.compile(callee.object);
    const { element } = list.type;
    const method = ARROW_METHODS.find((name) => name === callee.field.name);
    if (!element || !(method || callee.field.name === "includes")) {
      throw new ExpressionError(`${this.quote(this.field(callee))} cannot be called.`, callee);
    }
    const [arg, ...more] = syntax.args;
    if (!arg || more.length > 0 || (arg.kind === "arrow") !== (method !== undefined)) {
      const example = method ? "x => …" : "x";
      throw new ExpressionError(`call it as \`.${callee.field.name}(${example})\`.`, syntax);
    }
    const slot = this.variables.length;
    const body = this.predicate(arg, element);
    const [cost, elements, holds] = [sizeOfTerm(body), list.compute, body.compute];
    const compute: Compute = (at) =>
      (elements(at) as unknown[])[method ?? "some"]((value) => {
        at.workLeft -= cost;
        if (at.workLeft < 0) throw new TooMuchWork();
        at.values[slot] = value;
        return holds(at);
      });
    return {
      ...term(syntax, method ?? "some", method === "filter" ? list.type : BOOLEAN, [list, body], compute),
      slot,
    };
  }

  /** An arrow function's body or, for `includes`, a comparison with its argument. */
  private predicate(arg: Syntax, element: Type): Term {
    const slot = this.variables.push([arg.kind === "arrow" ? arg.parameter.name : "", element]) - 1;
    const body = arg.kind === "arrow" ? this.expect(arg.body, BOOLEAN) : this.compile(arg);
    this.variables.pop();
    if (arg.kind === "arrow") return body;
    const equals = this.equality(arg, element, body.type);
    return term(arg, "===", BOOLEAN, [body], (at) => equals(at.values[slot], body.compute(at)));
  }

  private unary(syntax: SyntaxOf<"unary">): Term {
    const { operator } = syntax;
    if (operator !== "!" && operator !== "-") throw new ExpressionError(`\`${operator}\` cannot stand here.`, syntax);
    const type = operator === "!" ? BOOLEAN : NUMBER;
    const operand = this.expect(syntax.operand, type);
    const a = operand.compute;
    return term(syntax, operator, type, [operand], operator === "!" ? (at) => !a(at) : (at) => -(a(at) as number));
  }

  private binary(syntax: SyntaxOf<"binary">): Term {
    const { name } = syntax.operator;
    const ifEqual = EQUALITY_OPERATORS.get(name);
    if (ifEqual !== undefined) {
      const [left, right] = [this.compile(syntax.left), this.compile(syntax.right)];
      const [equals, a, b] = [this.equality(syntax, left.type, right.type), left.compute, right.compute];
      return term(syntax, name, BOOLEAN, [left, right], (at) => equals(a(at), b(at)) === ifEqual);
    }
    const numeric = NUMERIC_OPERATORS.get(name);
    if (!numeric && name !== "&&" && name !== "||") {
      const meant = MISSPELT_OPERATORS.get(name);
      const advice = meant ? `; did you mean \`${meant}\`?` : ".";
      throw new ExpressionError(`there is no operator \`${name}\`${advice}`, syntax.operator);
    }
    const type = numeric ? NUMBER : BOOLEAN;
    const [left, right] = [this.expect(syntax.left, type), this.expect(syntax.right, type)];
    const [a, b] = [left.compute, right.compute];
    if (numeric) {
      const { apply, result } = numeric;
      return term(syntax, name, result, [left, right], (at) => apply(a(at) as number, b(at) as number));
    }
    return term(syntax, name, BOOLEAN, [left, right], name === "&&" ? (at) => a(at) && b(at) : (at) => a(at) || b(at));
  }

  private conditional(syntax: SyntaxOf<"conditional">): Term {
    const test = this.expect(syntax.test, BOOLEAN);
    const [ifTrue, ifFalse] = [this.compile(syntax.ifTrue), this.compile(syntax.ifFalse)];
    const type = this.commonType(ifTrue.type, ifFalse.type);
    if (!type)
      throw new ExpressionError(`one choice is ${ifTrue.type.name}, and the other ${ifFalse.type.name}.`, syntax);
    return term(syntax, "?:", type, [test, ifTrue, ifFalse], (at) => (test.compute(at) ? ifTrue : ifFalse).compute(at));
  }
}

/** Throws an `ExpressionError` for the first fault. Without `type`, any result will do. */
export function compile(source: string, scope: Scope, type?: Type): Expression {
  const compiler = new Compiler(source, scope);
  const syntax = parse(source);
  const root = type ? compiler.expect(syntax, type) : compiler.compile(syntax);
  const { names, namesNodes, strings } = compiler;
  return { source, root, names, namesNodes, strings };
}
