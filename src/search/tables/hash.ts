/** Folds one more integer into a hash. */
export function mix(hash: number, item: number): number {
  const spread = Math.imul(hash ^ item, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b) ^ (spread >>> 13);
}
