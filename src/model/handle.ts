import type { CoordinationState } from "./coordinationState";
import type { Effect, Guard, Handler } from "./handlers/handler";
import { HANDLERS } from "./handlers/table";
import type { Input } from "./input";
import { isOff, type Params } from "./params";
import { GUARD_IDS_OF, type GuardId } from "./ruleIds";

/** Whether one of the input's guards lets it pass, under the scenario's own rules. */
export function passes(params: Params, rule: GuardId, node: CoordinationState, input: Input): boolean {
  return (params.rules[rule] as Guard<Input>)(node, input, params) || isOff(params, rule);
}

/** The protocol at one node: the first rule that refuses the input, or its effect. Everything that takes a step calls this. */
export function handle(params: Params, node: CoordinationState, input: Input): GuardId | Effect {
  for (const rule of GUARD_IDS_OF[input.kind]) if (!passes(params, rule, node, input)) return rule;
  // The handler is looked up by the input's own kind, which the compiler cannot follow.
  return (HANDLERS[input.kind] as Handler<Input, never>).effect(node, input, params);
}
