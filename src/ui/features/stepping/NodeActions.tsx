import type { ReactNode } from "react";
import { mayWin, split } from "../../../analysis/nodeShortcuts";
import { stand } from "../../../analysis/shortcuts";
import { hasCuts, isCut, machinesOf } from "../../../engine/network";
import { narratorOf } from "../../../explain/narrator";
import { electionOffer, startOffer } from "../../../explain/shortcuts";
import { nodeOf } from "../../../model/cluster";
import { isBootstrapped } from "../../../model/coordinationState";
import { has, type NodeId } from "../../../model/nodeSet";
import { isChanged } from "../../../model/params";
import type { Step } from "../../../scenario/scenario";
import { isToolAllowed } from "../../../scenario/tools";
import { takeByHand, useDocument, useIsLive } from "../../kit/app";
import { showForm } from "../../kit/surfaces";
import { previewing } from "../../views/previewing";
import StartForm from "./StartForm";

function Take({ steps, children }: { readonly steps: readonly Step[]; readonly children: ReactNode }): ReactNode {
  return (
    <button type="button" className="btn btn-small" onClick={() => takeByHand(steps)} {...previewing(steps)}>
      {children}
    </button>
  );
}

export default function NodeActions({ node }: { readonly node: NodeId }): ReactNode {
  const { run, frame, scenario } = useDocument();
  const isLive = useIsLive();
  const { params } = run;
  const { electionWon } = nodeOf(frame.cluster, node);
  const isBlank = !isBootstrapped(nodeOf(frame.cluster, node));
  const isDown = has(frame.network.stopped, node);
  const canStand = !isLive && !isDown && mayWin(params, frame, node);
  const hasLink = machinesOf(frame.network, params.nodes).some(
    (peer) => peer !== node && !(isCut(frame.network, node, peer) && isCut(frame.network, peer, node)),
  );
  const start = isDown && startOffer(params, frame, node);
  const election =
    canStand &&
    !electionWon &&
    isToolAllowed(scenario, "shortcuts") &&
    electionOffer(narratorOf(run), frame, stand(frame, node), "it");
  const form = (kind: "value" | "restart" | "bootstrap", label: string): ReactNode => (
    <button type="button" className="btn btn-small" onClick={() => showForm(<StartForm kind={kind} node={node} />)}>
      {label}
    </button>
  );
  return (
    <>
      {start && <Take steps={start.steps}>{start.label}</Take>}
      {!isLive && !isDown && (electionWon || isChanged(params, "clientValue.elected")) && form("value", "Publish…")}
      {canStand && <Take steps={[stand(frame, node)]}>Stand for election</Take>}
      {election && (
        <button
          type="button"
          className="btn btn-small"
          title={election.caveat}
          onClick={() => takeByHand(election.steps)}
        >
          {election.label}
        </button>
      )}
      {!isLive && !isDown && (isBlank || isChanged(params, "bootstrap.once")) && form("bootstrap", "Bootstrap…")}
      {!isDown && (
        <>
          {form("restart", "Restart…")}
          <Take steps={[{ kind: "stop", node }]}>Stop</Take>
          <Take steps={[{ kind: "stop", node, frozen: true }]}>Freeze</Take>
        </>
      )}
      {hasLink && <Take steps={[split(params, [node])]}>Cut off</Take>}
      {hasCuts(frame.network) && <Take steps={[{ kind: "heal" }]}>Heal all links</Take>}
    </>
  );
}
