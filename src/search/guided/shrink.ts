import type { Path, Walk } from "./walk";

/** Tries to do without each stretch of `size` moves, last first. The walk stands at the end of the path, before and after. */
function sweep(walk: Walk, size: number, isStrict: boolean): Path {
  let path = walk.moves.slice();
  for (let start = path.length - size; start >= 0; start = Math.min(start, path.length) - size) {
    walk.backTo(start);
    walk.follow(path, start + size, path.length, isStrict);
    if (walk.isMet) path = walk.moves.slice();
  }
  walk.retrace(path);
  return path;
}

/** Deletes the moves that nothing later depends on, which is quick. */
export const trim = (walk: Walk): Path => sweep(walk, 1, true);

/** Deletes stretches of a walk that meets the target, and what falls with them, until not even one move can go. */
export function shrink(walk: Walk): Path {
  for (let size = walk.moves.length > 64 ? walk.moves.length >> 1 : 1; ; size = Math.max(1, size >> 1)) {
    const { length } = walk.moves;
    const path = sweep(walk, size, false);
    if (size === 1 && path.length === length) return path;
  }
}
