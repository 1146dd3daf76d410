import { InputError } from "../scenario/inputError";
import { LIMITS } from "../scenario/limits";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 4173;

/** The options that are whole numbers, with their lowest and highest values. */
export const RANGES = {
  memory: [16, 4000],
  nodes: [1, LIMITS.nodes],
  seconds: [1, 86_400],
  seed: [0, LIMITS.number],
} as const;

export function checkRanges(options: Partial<Record<keyof typeof RANGES, number>>): void {
  for (const [name, value] of Object.entries(options)) {
    const [low, high] = RANGES[name as keyof typeof RANGES];
    if (!Number.isInteger(value) || value < low || value > high) {
      throw new InputError(`The option ${name} must be a whole number from ${low} to ${high}.`);
    }
  }
}

export function checkStepNumber(step: number, steps: number): void {
  if (Number.isInteger(step) && step >= 0 && step <= steps) return;
  throw new InputError(`There is no step ${step}: the run has ${steps}.`);
}
