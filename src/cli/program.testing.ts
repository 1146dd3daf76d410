import { Readable } from "node:stream";
import { vi } from "vitest";
import { run } from "./program";

interface Result {
  status: number;
  stdout: string;
  stderr: string;
}

/**
 * Runs a command in this process. A search and a server need the build, and `convert -` keeps what it has read for the
 * life of its process, so their tests are in `e2e/`.
 */
export async function zenscope(args: readonly string[], input: string | Uint8Array = ""): Promise<Result> {
  const printed = { stdout: "", stderr: "" };
  const stdin = Readable.from([Buffer.from(input)]) as typeof process.stdin;
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(stdin),
    ...(["stdout", "stderr"] as const).map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => {
        printed[name] += text;
        return true;
      }),
    ),
  ];
  try {
    await run(args);
    return { status: Number(process.exitCode ?? 0), ...printed };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
