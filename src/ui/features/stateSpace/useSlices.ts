import { useEffect, useState } from "react";
import type { Slices } from "../../../search/stateSpace/explore";
import { reportError } from "../../kit/app";
import { closeDialog } from "../../kit/surfaces";

const SLICE_MS = 8;

/** Does some work between frames. While `start` is new, the result of the one before stays. */
export function useSlices<Result>(start: () => Slices<Result>): { result?: Result; isBusy: boolean } {
  const [done, setDone] = useState<{ of: typeof start; result: Result }>();
  useEffect(() => {
    const slices = start();
    const timer = setInterval(() => {
      try {
        const end = performance.now() + SLICE_MS;
        let slice = slices.next();
        while (!slice.done && performance.now() < end) slice = slices.next();
        if (!slice.done) return;
        setDone({ of: start, result: slice.value });
      } catch (error) {
        closeDialog();
        reportError(error);
      }
      clearInterval(timer);
    });
    return () => clearInterval(timer);
  }, [start]);
  return { result: done?.result, isBusy: done?.of !== start };
}
