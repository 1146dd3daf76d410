import { idsOf } from "../../src/model/nodeSet";

const ACTIONS = {
  bootstrap: "SetInitialState",
  startJoin: "HandleStartJoin",
  clientValue: "HandleClientValue",
  restart: "RestartNode",
  restartAny: "RestartNode",
};

const set = (members) => `{${[...members].join(", ")}}`;
const nodeSet = (nodes) => set(idsOf(nodes).map((id) => `n${id}`));
const flag = (holds) => (holds ? "TRUE" : "FALSE");
const record = (fields) =>
  `[${Object.entries(fields)
    .map(([name, field]) => `${name} |-> ${field}`)
    .join(", ")}]`;

const NODE_VARIABLES = {
  currentTerm: (node) => node.currentTerm,
  lastAcceptedTerm: (node) => node.lastAcceptedState.term,
  lastAcceptedVersion: (node) => node.lastAcceptedState.version,
  lastAcceptedValue: (node) => JSON.stringify(node.lastAcceptedState.value),
  lastAcceptedConfiguration: (node) => nodeSet(node.lastAcceptedState.lastAcceptedConfiguration),
  lastCommittedConfiguration: (node) => nodeSet(node.lastAcceptedState.lastCommittedConfiguration),
  joinVotes: (node) => nodeSet(node.joinVotes),
  startedJoinSinceLastReboot: (node) => flag(node.startedJoinSinceLastReboot),
  electionWon: (node) => flag(node.electionWon),
  lastPublishedVersion: (node) => node.lastPublishedVersion,
  lastPublishedConfiguration: (node) => nodeSet(node.lastPublishedConfiguration),
  publishVotes: (node) => nodeSet(node.publishVotes),
};

function fieldsOf({ kind, term, version, state, lastAcceptedTerm, lastAcceptedVersion }) {
  if (kind === "join") return { method: "Join", term, laTerm: lastAcceptedTerm, laVersion: lastAcceptedVersion };
  if (!state) return { method: kind === "applyCommit" ? "Commit" : "PublishResponse", term, version };
  return {
    method: "PublishRequest",
    term: state.term,
    version: state.version,
    value: JSON.stringify(state.value),
    config: nodeSet(state.lastAcceptedConfiguration),
    commConf: nodeSet(state.lastCommittedConfiguration),
  };
}

/** The spec's variables in one cluster of a run, as TLC would print them. */
export function variablesOf(params, { nodes, sent }) {
  const messages = sent.log.flatMap((message) =>
    (message.to ? [message.to] : idsOf(params.nodes)).map((dest) =>
      record({ ...fieldsOf(message), source: `n${message.from}`, dest: `n${dest}` }),
    ),
  );
  const ofNodes = Object.entries(NODE_VARIABLES).map(([name, field]) => [
    name,
    `(${nodes.map((node) => `n${node.localNode} :> ${field(node)}`).join(" @@ ")})`,
  ]);
  return {
    initialConfiguration: nodeSet(params.initConfs[0]),
    messages: set(new Set(messages)),
    ...Object.fromEntries(ofNodes),
  };
}

/** A run's accepted steps as TLC's `-difftrace` prints them, for traces longer and more varied than the fixtures. */
export function printTrace({ params, frames }, { labelled = true } = {}) {
  let previous = {};
  const states = frames
    .filter(({ step, outcome }) => !step || outcome.type === "accepted")
    .map(({ step, cluster }, index) => {
      const variables = variablesOf(params, cluster);
      const changed = Object.entries(variables).filter(([name, text]) => previous[name] !== text);
      previous = variables;
      const action = step
        ? `${(labelled && ACTIONS[step.kind]) || "Next"} of module ZenWithTerms`
        : "Initial predicate";
      return [`State ${index + 1}: <${action}>`, ...changed.map(([name, text]) => `/\\ ${name} = ${text}`)].join("\n");
    });
  return `${states.join("\n\n")}\n\n${states.length} states generated\n`;
}
