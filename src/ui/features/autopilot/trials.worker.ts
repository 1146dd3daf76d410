import { expose } from "comlink";
import type { Options } from "../../../autopilot/settings";
import { runTrial, type Trial, type TrialResult } from "../../../autopilot/trials";

function runTrials(trial: Trial, nodes: number, { seed, settings }: Options, count: number): TrialResult[] {
  return Array.from({ length: count }, (_, offset) => runTrial(trial, nodes, { seed: seed + offset, settings }));
}

export type RunTrials = typeof runTrials;

expose(runTrials);
