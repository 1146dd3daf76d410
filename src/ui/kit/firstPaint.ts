/** A page that is out of sight is never painted, and must still load. */
const LONGEST_WAIT_MS = 100;

let painted: Promise<void> | undefined;

/** Called from an effect, it resolves once the first render is on the screen. What waits for it cannot delay that. */
export function firstPaint(): Promise<void> {
  painted ??= new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
  return painted;
}
