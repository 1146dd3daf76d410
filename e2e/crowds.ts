import { advanceAll } from "../src/scenario/run/advance";
import { firstFrame, paramsOf } from "../src/scenario/run/replay";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { bootstrapAll, elect, publishAndReplicate, stand } from "../src/scenario/shortcuts";

/** A cluster in mid-reconfiguration with about `messages` in flight: the most that a picture has to hold. */
export function crowded(size, messages, name?) {
  const plain = plainCluster(size);
  const cluster = { ...plain, nodes: plain.nodes.map((node) => (name ? { ...node, name: name(node.id) } : node)) };
  const params = paramsOf(cluster);
  const steps = [];
  let frame = firstFrame(cluster);
  const take = (more) => {
    steps.push(...more);
    frame = advanceAll(params, frame, more);
  };
  take(bootstrapAll(params, frame));
  take(elect(params, frame, 1));
  take(publishAndReplicate(params, frame, { kind: "clientValue", node: 1, state: { value: "a long first value" } }));
  const voters = cluster.nodes.map(({ id }) => id).slice(0, Math.max(1, size - 1));
  take([{ kind: "clientValue", node: 1, state: { value: "b", lastAcceptedConfiguration: voters } }]);
  for (let turn = 1; frame.flights.flying.size < messages; turn++) {
    const request = stand(frame, (turn % size) + 1);
    take([{ ...request, term: request.term + turn }]);
  }
  return newScenario(cluster, steps);
}
