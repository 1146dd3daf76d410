// A TLA+ value as TLC prints it. It yields the `Value` of value.ts.

{
  let depth = 0;
  const enter = () => ++depth <= options.maxDepth || error(`it is nested more than ${options.maxDepth} levels deep`);
  const leave = (value) => (depth--, value);
}

Whole = _ @Value

Value = @(Atom / &[[({<] &{ return enter(); } value:Compound { return leave(value); }) _

Atom
  = $(Integer ".." Integer)
  / @Integer !Name
  / name:Name { return name === "TRUE" || (name === "FALSE" ? false : name); }
  / '"' text:$([^"\\\n]+ / "\\" .)* '"' {
      return text.replace(/\\(.)/g, (_, char) => ({ n: "\n", t: "\t", r: "\r", f: "\f" })[char] ?? char);
    }

Compound
  = "[" _ fields:Field|.., "," _| "]" { return new Map(fields); }
  / "{" _ @Value|.., "," _| "}"
  / "(" _ pairs:Pair|1.., "@@" _| ")" { return new Map(pairs); }
  / "<<" _ items:Value|.., "," _| ">>" { return new Map(items.map((item, index) => [index + 1, item])); }

Field = @Name _ "|->" _ @Value
Pair = @Value ":>" _ @Value

Integer "a number" = digits:$("-"? [0-9]+) { return Number(digits); }
Name "a name" = $[A-Za-z0-9_]+
_ "a space" = $[ \t\n\u00a0]*
