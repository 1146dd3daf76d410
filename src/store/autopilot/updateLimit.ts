const FRAME_MS = 1000 / 60;
/** For each millisecond by which an update overran its frame, the next one waits this many. */
const WAIT_PER_OVERRUN = 2;

/**
 * Says in which frames of a live run to update the page, given how long the frame before took. A machine that keeps up
 * updates it in all. A slow one spends the frames in between on the moving messages alone, which keeps them smooth.
 */
export function createUpdateLimit(): (milliseconds: number) => boolean {
  let wait = 0;
  let wasDue = false;
  return (milliseconds) => {
    wait = wasDue ? WAIT_PER_OVERRUN * (milliseconds - FRAME_MS) : wait - milliseconds;
    wasDue = wait < FRAME_MS;
    return wasDue;
  };
}
