import { DEFAULT_OPTIONS, withSettings } from "../autopilot/settings";
import { hasRecovered, simulate as runAutopilot } from "../autopilot/simulate";
import { counted } from "../scenario/text";
import { setTitle } from "../scenario/title";
import type * as api from "./api";
import { plainJson } from "./json";
import { checkRanges } from "./options";

export const SIMULATION_DEFAULTS = { nodes: 3, seconds: 60, seed: DEFAULT_OPTIONS.seed };

export const simulate: typeof api.simulate = ({
  nodes = SIMULATION_DEFAULTS.nodes,
  seconds = SIMULATION_DEFAULTS.seconds,
  seed = SIMULATION_DEFAULTS.seed,
  faults = false,
  set = {},
  onRemark,
} = {}) => {
  checkRanges({ nodes, seconds, seed });
  const script = runAutopilot({ nodes, seconds, faults, options: withSettings({ seed }, set) });
  if (faults && !hasRecovered(script)) onRemark?.("With these settings the cluster did not recover.");
  const title = `Autopilot: ${counted(nodes, "node")} for ${seconds} s${faults ? " with faults" : ""}, seed ${seed}`;
  return plainJson(setTitle(script.scenario(), title));
};
