import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BLANK_STATE } from "../model/clusterState";
import { init } from "../model/coordinationState";
import { setOf } from "../model/nodeSet";
import { NOTHING_SENT, send } from "../model/sent";
import { CLUSTER_SCOPE, compileCondition, compileWatch, environmentAt, kindsRead, valueAt } from "./cluster";
import { compile } from "./compile";
import { completionsAfter } from "./completion";
import { ExpressionError, TooMuchWork } from "./errors";
import { evidenceOf } from "./evidence";
import { HELPERS } from "./helpers";
import { compileRule, scopeOfRule } from "./rules";
import { NODE } from "./types";

const nodes = [1, 2, 3].map((id) => ({
  ...init(id, id - 1, { ...BLANK_STATE, value: id === 3 ? "b" : "a" }),
  electionWon: id > 1,
  joinVotes: setOf([1, id]),
}));
const joins = [1, 2].map((from) => ({
  kind: "join",
  from,
  to: 2,
  term: from,
  lastAcceptedTerm: 0,
  lastAcceptedVersion: 0,
}));
const cluster = { nodes, sent: joins.reduce(send, NOTHING_SENT) };
const watch = (source) => valueAt(compileWatch(source), cluster);

function faultOf(compileIt, source) {
  try {
    compileIt(source);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return [source.slice(error.span.from, error.span.to), error.message];
  }
  return null;
}

test.each([
  ["nodes.filter(n => n.electionWon).length", 2],
  ["1 + 2 * 3 - 4 / 2", 5],
  ["nodes.some((n) => n.currentTerm > 1 ? n.localNode == 3 : false)", true],
  ["nodes.every(a => nodes.every(b => a === b || a.currentTerm != b.currentTerm))", true],
  ["nodes.filter(a => nodes.some(b => a !== b && a.lastAcceptedState === b.lastAcceptedState)).length", 2],
  ["nodes.some(n => n.lastAcceptedState.value === “b”)\u00a0&& true;", true],
  ['"“"', "“"],
  [
    "nodes.some(n => has(n.joinVotes, 33) || has(n.joinVotes, 1.5) || has(n.joinVotes, n.lastAcceptedState.clusterManagerNode))",
    false,
  ],
  ["nodes.filter(n => nodes.filter(m => m.electionWon).includes(n)).length", 2],
  ["joins.filter(j => j.term > 0).length + commits.length", 2],
])("%s is %s", (source, value) => expect(watch(source)).toBe(value));

test.each([
  ["message.version > 0", "version", "a vote has no field `version`; did you mean `lastAcceptedVersion`?"],
  ["mesage.term > 0", "mesage", "there is no `mesage` here; did you mean `message`?"],
  ["node.term > 0", "term", "a node has no field `term`; did you mean `currentTerm`?"],
  ["message.term = node.currentTerm", "=", "there is no operator `=`; did you mean `===`?"],
  ["node.electionWon and true", "and", "there is no operator `and`; did you mean `&&`?"],
  ["message.term => 1", "=>", "`=>` follows a name, as in `n => n.electionWon`. Did you mean `>=`?"],
  ["true && (message.term)", "(message.term)", "`(message.term)` is a number, where true or false is needed."],
  ["node.joinVotes >= 2", "node.joinVotes", "`node.joinVotes` is a set of nodes, where a number is needed."],
  ["node.joinVotes.length > 1", "length", "a set of nodes has no field `length`. Use `sizeOf(set)` or `has(set, id)`."],
  ["has(node.joinVotes)", "has(node.joinVotes)", "call it as `has(set, id)`."],
  ["node === message", "node === message", "a node cannot be compared with a vote."],
  ["message.term <", "<", "something must follow `<`."],
  ["(true", "e", "a `(` is never closed."],
  ["true false", " false", "write one expression. Join conditions with `&&` or `||`."],
  [" ", " ", "write an expression."],
])("in a rule, %s is refused at its place", (source, place, message) => {
  expect(faultOf((text) => compileRule("join.sameTerm", text), source)).toEqual([place, message]);
});

test.each([
  "nodes.constructor",
  "nodes.__proto__",
  "params",
  "nodes.some(n => n.__proto__ === null)",
  'nodes["length"]',
  "nodes?.length",
  '"a".length',
  "nodes.map(n => true)",
  "nodes.filter.call(nodes)",
  "sizeOf.constructor",
  "constructor",
  "__proto__",
  "toString()",
  "hasOwnProperty",
  "this",
  "globalThis",
  "(x => x)(1)",
])("%s cannot be reached", (source) => expect(faultOf(compileWatch, source)).not.toBeNull());

test.each(["params.rules", "params.constructor", "node.__proto__"])("%s cannot be reached from a rule", (source) => {
  expect(faultOf((text) => compileRule("join.sameTerm", text), source)[1]).toContain("has no field");
});

describe("limits", () => {
  test("length and nesting", () => {
    expect(faultOf(compileWatch, `1${" ".repeat(1999)}`)).toBeNull();
    expect(faultOf(compileWatch, `1${" ".repeat(2000)}`)[1]).toBe("it can have at most 2000 characters.");
    expect(faultOf(compileWatch, `${"!".repeat(63)}true`)).toBeNull();
    expect(faultOf(compileWatch, `${"!".repeat(1900)}true`)[1]).toBe("it nests more than 64 deep.");
    expect(faultOf(compileWatch, "(".repeat(2000))).not.toBeNull();
  });

  test("a rule that could take long is refused before it runs", () => {
    const nested = "params.initConfs.every(a => params.initConfs.every(b => a === b))";
    expect(faultOf((text) => compileRule("bootstrap.once", text), nested)[1]).toContain("too much work");
  });

  test("an invariant stops at its budget", () => {
    expect(() => watch(`${"nodes.every(n => ".repeat(30)}true${")".repeat(30)}`)).toThrow(TooMuchWork);
  });
});

test.each([
  ["nodes.some(n => n.localNode === 1)", true],
  ["nodes.some(n => has(n.joinVotes, n.currentTerm))", true],
  ["joins.every(j => j.from <= j.to)", true],
  ["joins.every(j => (true ? j.from : 0) === j.term)", true],
  ["joins.every(j => j.from !== j.to && nodes.some(n => has(n.joinVotes, j.from)) && j.term > 1)", false],
  ["nodes.some(n => n.lastAcceptedState.clusterManagerNode === null)", false],
])("%s tells nodes apart: %s", (source, expected) => expect(compileCondition(source).namesNodes).toBe(expected));

test("an expression knows what it reads", () => {
  const expression = compileCondition(
    'nodes.some(joins => joins.electionWon) || publications.some(p => p.state.value === "x")',
  );
  expect([kindsRead(expression), expression.strings]).toEqual([["publishRequest"], ["x"]]);
});

test.each([
  ["nodes.filter(n => n.electionWon).length <= 1", [nodes[1], nodes[2]]],
  ["nodes.every(n => n.currentTerm < 2)", [nodes[2]]],
  ["!nodes.some(n => joins.some(j => j.from === n.localNode && j.term === 2))", [nodes[1], joins[1]]],
  ["nodes.every(n => true) && joins.every(j => j.term > 1)", [joins[0]]],
  ["nodes.some(n => n.currentTerm > 5)", nodes],
])("%s fails because of the right elements", (source, culprits) => {
  const expression = compileCondition(source);
  const evidence = evidenceOf(expression.root, environmentAt(expression, cluster));
  expect(evidence.map(({ value }) => value)).toEqual(culprits);
});

test.each([
  ["nodes.filter(n => n.currentTerm > 0 ? has(n.jo", CLUSTER_SCOPE, "joinVotes"],
  ["nodes.", CLUSTER_SCOPE, "every"],
  ["nodes.every(each => !e", CLUSTER_SCOPE, "each"],
  ["true && message.state.", scopeOfRule("publish.sameTerm"), "version"],
  ["", scopeOfRule("electionQuorum"), "sizeOf"],
])("%s can be completed", (before, scope, name) => {
  expect(completionsAfter(before, scope).suggestions.map((suggestion) => suggestion.name)).toContain(name);
});

const { boolean: anyCondition } = fc.letrec((tie) => {
  const pick = (leaves, ...forms) =>
    fc.oneof({ depthSize: "small", maxDepth: 4, depthIdentifier: "term" }, fc.constantFrom(...leaves), ...forms);
  const form = (write, ...parts) =>
    fc
      .tuple(...parts.map((part) => (Array.isArray(part) ? fc.constantFrom(...part) : tie(part))))
      .map((found) => write(...found));
  return {
    number: pick(
      ["0", "2", "1.5", "n.currentTerm", "n.localNode", "joins.length"],
      form((a, operator, b) => `${a} ${operator} ${b}`, "number", ["+", "-", "*", "/"], "number"),
      form((a) => `-(${a})`, "number"),
      form((a) => `sizeOf(${a})`, "set"),
      form((test, a, b) => `((${test}) ? ${a} : ${b})`, "boolean", "number", "number"),
      form((test) => `nodes.filter(n => ${test}).length`, "boolean"),
    ),
    set: pick(
      ["n.joinVotes", "n.publishVotes"],
      form((name, a, b) => `${name}((${a}), ${b})`, ["union", "intersection"], "set", "set"),
    ),
    boolean: pick(
      ["true", "n.electionWon"],
      form((a, operator, b) => `${a} ${operator} ${b}`, "number", ["<", "<=", ">", ">=", "===", "!=="], "number"),
      form((a, operator, b) => `${a} ${operator} ${b}`, "boolean", ["&&", "||"], "boolean"),
      form((test, a, b) => `${test} ? ${a} : ${b}`, "boolean", "boolean", "boolean"),
      form((a) => `!(${a})`, "boolean"),
      form((a, b) => `hasQuorum(${a}, ${b})`, "set", "set"),
      form((method, test) => `nodes.${method}(n => ${test})`, ["every", "some"], "boolean"),
    ),
  };
});

const allParts = (term) => [term, ...term.parts.flatMap(allParts)];

test("random expressions have JavaScript's values, and each part knows its own text", () => {
  const names = { nodes, joins, ...Object.fromEntries([...HELPERS].map(([name, { call }]) => [name, call])) };
  const inJavaScript = (source) => new Function(...Object.keys(names), `return ${source}`)(...Object.values(names));
  fc.assert(
    fc.property(anyCondition, (condition) => {
      const source = `nodes.filter(n => ${condition})`;
      expect(watch(source)).toEqual(inJavaScript(source));
      for (const { from, to, operation } of allParts(compileWatch(source).root)) {
        expect(compile(source.slice(from, to), { ...CLUSTER_SCOPE, n: NODE }).root.operation).toBe(operation);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("any text gives a value, or a fault at a place within it", () => {
  const token = fc.constantFrom(
    ..."nodes n joins . , ( ) ( ) [ ] { } => ? : ?. ! - ~ && || === < = ; \" ' \\ 1 1e . null true this length every filter includes sizeOf electionWon constructor __proto__ é".split(
      " ",
    ),
    " ",
    "\n",
  );
  const soup = fc.array(token, { maxLength: 14 }).map((tokens) => tokens.join(""));
  const damaged = fc.tuple(anyCondition, fc.nat(), fc.nat(3), token).map(([condition, at, cut, insert]) => {
    const source = `nodes.some(n => ${condition})`;
    return source.slice(0, at % source.length) + insert + source.slice((at % source.length) + cut);
  });
  fc.assert(
    fc.property(fc.oneof(soup, damaged, fc.string()), (source) => {
      try {
        expect(["number", "boolean", "string", "object"]).toContain(typeof watch(source));
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        expect(error.span.from >= 0 && error.span.from <= error.span.to && error.span.to <= source.length).toBe(true);
      }
      completionsAfter(source, CLUSTER_SCOPE);
    }),
    { seed: 2, numRuns: 4000 },
  );
});
