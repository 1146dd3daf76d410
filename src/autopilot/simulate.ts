import { newScenario } from "../scenario/scenario";
import { repairSteps } from "./interventions";
import { isSettled, Script, serverCluster } from "./script";
import { type Options, withSettings } from "./settings";

/** The cluster is settled, and the last write was acknowledged. */
export function hasRecovered({ simulation }: Script): boolean {
  const last = simulation.output.findLast(
    ({ step }) => step?.kind === "clientWrite" || step?.kind === "clientReply",
  )?.step;
  return isSettled(simulation) && last?.kind === "clientReply" && last.outcome === "acknowledged";
}

interface Plan {
  readonly nodes: number;
  readonly seconds: number;
  readonly faults: boolean;
  readonly options: Options;
}

/** Time for a publication and a round of checks to time out, and for an election after them. */
const RECOVERY = 60_000;

/** With faults, the run ends on a write that the repaired cluster acknowledges, even if that takes it past its time. */
export function simulate({ nodes, seconds, faults, options }: Plan): Script {
  const duration = seconds * 1000;
  const start = newScenario(serverCluster(nodes));
  if (!faults) return new Script(start, options).wait(duration);

  const faultsEnd = Math.max(Math.floor(duration / 2), duration - RECOVERY);
  // Even a short run gets several faults.
  const chaosInterval = options.settings?.chaosInterval ?? Math.max(100, Math.min(10_000, Math.floor(faultsEnd / 5)));
  const script = new Script(start, withSettings(options, { chaos: true, chaosInterval })).wait(faultsEnd);
  script.set({ chaos: false, lossPercent: 0 }).do(...repairSteps(script.simulation));
  script
    .wait(Math.max(0, duration - faultsEnd - 500))
    .write()
    .settle();
  return hasRecovered(script) ? script : script.write().settle();
}
