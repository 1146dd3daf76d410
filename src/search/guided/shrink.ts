import type { Execution, Path } from "./execution";

/** Tries to delete each chunk of `size` moves, last first. The execution meets the target before and after. */
function deleteChunks(execution: Execution, size: number, isStrict: boolean): Path {
  let path = execution.moves.slice();
  for (let start = path.length - size; start >= 0; start = Math.min(start, path.length) - size) {
    execution.rewindTo(start);
    execution.follow(path, start + size, path.length, isStrict);
    if (execution.isMet) path = execution.moves.slice();
  }
  execution.replay(path);
  return path;
}

/** Deletes the moves that nothing later depends on, which is quick. */
export const trim = (execution: Execution): Path => deleteChunks(execution, 1, true);

/**
 * Delta debugging: deletes ever smaller chunks of a run, and the moves that are then refused. Invariant: the run meets
 * the target. The result is 1-minimal: no single move can be deleted.
 */
export function shrink(execution: Execution): Path {
  for (let size = execution.moves.length > 64 ? execution.moves.length >> 1 : 1; ; size = Math.max(1, size >> 1)) {
    const { length } = execution.moves;
    const path = deleteChunks(execution, size, false);
    if (size === 1 && path.length === length) return path;
  }
}
