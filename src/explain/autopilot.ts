import type { serverStepKinds } from "../scenario/format/autopilotSchema";
import type { StepOf } from "../scenario/scenario";
import { type Names, quotedValue } from "./names";

/** A step that records what a server does around the model. */
export type ServerStep = StepOf<(typeof serverStepKinds)[number]["shape"]["kind"]["def"]["values"][number]>;

export function serverStepSentence(step: ServerStep, names: Names): string {
  switch (step.kind) {
    case "setExclusions":
      return `The operator excludes ${names.list(step.nodes)} from voting.`;
    case "clientReply":
      return `${names.node(step.node)} answers the client that wrote ${quotedValue(step.value)}: ${step.outcome}.`;
  }
}
