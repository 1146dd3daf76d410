import { advanceAll } from "../src/scenario/run/advance";
import { firstFrame, paramsOf } from "../src/scenario/run/replay";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { bootstrapAll, elect, publishAndReplicate, stand } from "../src/scenario/shortcuts";

/** A run in which N1 is elected, and then whatever `carryOn` takes. */
export function ledByN1(cluster, carryOn) {
  const params = paramsOf(cluster);
  const steps = [];
  let frame = firstFrame(cluster);
  const take = (shortcut, ...rest) => {
    const more = typeof shortcut === "function" ? shortcut(params, frame, ...rest) : [shortcut, ...rest];
    steps.push(...more);
    frame = advanceAll(params, frame, more);
    return frame;
  };
  take(bootstrapAll);
  take(elect, 1);
  carryOn(take);
  return newScenario(cluster, steps);
}

const write = (node, state) => ({ kind: "clientValue", node, state });

/** Every node has applied N1's first value. */
export const settled = (size) =>
  ledByN1(plainCluster(size), (take) => take(publishAndReplicate, write(1, { value: "a" })));

/** The last node misses a commit, and with a rule off is elected all the same. A single node has nobody to miss it. */
export const withLostCommit = (size) =>
  ledByN1({ ...plainCluster(size), rulesOff: ["join.acceptedTerm"] }, (take) => {
    take({ kind: "stop", node: size });
    take(publishAndReplicate, write(1, { value: "a" }));
    take({ kind: "start", node: size });
    take(elect, size);
    take(write(size, { value: "b" }));
  });

/** A cluster in mid-reconfiguration with about `messages` in flight: the most that a picture has to hold. */
export function crowded(size, messages, name?) {
  const plain = plainCluster(size);
  const cluster = { ...plain, nodes: plain.nodes.map((node) => (name ? { ...node, name: name(node.id) } : node)) };
  return ledByN1(cluster, (take) => {
    take(publishAndReplicate, write(1, { value: "a long first value" }));
    const voters = cluster.nodes.map(({ id }) => id).slice(0, Math.max(1, size - 1));
    let frame = take(write(1, { value: "b", lastAcceptedConfiguration: voters }));
    for (let turn = 1; frame.flights.flying.size < messages; turn++) {
      const request = stand(frame, (turn % size) + 1);
      frame = take({ ...request, term: request.term + turn });
    }
  });
}
