import type { Thread } from "../../search/check";
import { perApp } from "../app";
import { spawn } from "./threads";

export const IDLE_MS = 30_000;

/** Threads that outlive their search for a while, so that the next finds the checker loaded and compiled. */
export const warmThreadsOf = perApp((app) => {
  const { clock } = app.environment;
  const idle = new Map<Thread, number>();
  const broken = new WeakSet<Thread>();

  function start(): Thread {
    const thread = spawn(app);
    thread.failure.catch(() => {
      broken.add(thread);
      end(thread);
    });
    return thread;
  }

  function end(thread: Thread): void {
    clock.clearTimeout(idle.get(thread));
    idle.delete(thread);
    thread.close();
  }

  function borrow(): Thread {
    const [thread = start()] = idle.keys();
    clock.clearTimeout(idle.get(thread));
    idle.delete(thread);
    const close = (): void => {
      if (broken.has(thread)) return;
      idle.set(
        thread,
        clock.setTimeout(() => end(thread), IDLE_MS),
      );
    };
    return { ...thread, close };
  }

  return { borrow };
});
