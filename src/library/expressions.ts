import { changesOf, watchValue } from "../analysis/watches";
import type { Run } from "../engine/replay";
import { namesOf } from "../explain/names";
import { describeValue } from "../explain/watches";
import { compileWatch } from "../expressions/cluster";
import { ExpressionError } from "../expressions/errors";
import { EXPRESSION_LIMITS } from "../expressions/limits";
import type { Cluster } from "../model/cluster";
import { InputError } from "../scenario/inputError";
import type * as api from "./api";
import { plainJson } from "./json";
import { writtenMessage } from "./report";

export function evaluate(expression: string, cluster: Cluster): api.ExpressionValue {
  try {
    const { kind, value } = watchValue(compileWatch(expression), cluster);
    if (kind === "unknown") throw new InputError("The expression takes too much work to compute.");
    return kind === "messages" ? plainJson(value.map(writtenMessage)) : value;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw new InputError(`At character ${error.span.from + 1}, ${error.message}`);
  }
}

export function watchReports(watches: readonly string[], { setup, frames }: Run): api.WatchReport[] {
  const names = namesOf(setup);
  const budget = { workLeft: EXPRESSION_LIMITS.runWork };
  return watches.map((expression) => ({
    expression,
    values: Array.from(changesOf(compileWatch(expression), frames, budget), ({ step, value }) => ({
      step,
      text: describeValue(value, names),
    })),
  }));
}
