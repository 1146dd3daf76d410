import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { isLog, SAMPLE_BYTES } from "../logs/isLog";
import { isLogName, NO_LOGS_IN_FOLDER } from "../logs/reader/fileNames";
import type { LogSource } from "../logs/reader/lines";
import { atPlace, InputError } from "../scenario/inputError";
import { chunksOf, fileError } from "./input";

export const LOGS_HELP = "a log, plain or gzipped, a folder of logs, or - for standard input";

const sourceOf = (name: string, argument = name): LogSource => ({
  name,
  stream: () =>
    Readable.toWeb(Readable.from(chunksOf(argument), { objectMode: false })) as ReturnType<LogSource["stream"]>,
});

async function pathsOf(argument: string): Promise<string[]> {
  if (!(await stat(argument)).isDirectory()) return [argument];
  const names = (await readdir(argument, { recursive: true })).filter(isLogName).sort();
  const paths: string[] = [];
  for (const path of names.map((name) => join(argument, name))) if ((await stat(path)).isFile()) paths.push(path);
  if (paths.length === 0) throw new InputError(NO_LOGS_IN_FOLDER);
  return paths;
}

/** Each file is opened only when it is read. */
export async function logSources(given: readonly string[]): Promise<LogSource[]> {
  const lists = [...new Set(given)].map(async (argument) => {
    if (argument === "-") return [sourceOf("standard input", argument)];
    const paths = await pathsOf(argument).catch((error: unknown) => {
      throw atPlace(argument, fileError(error));
    });
    return paths.map((path) => sourceOf(path));
  });
  return (await Promise.all(lists)).flat();
}

async function startOf(argument: string): Promise<Blob> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(argument, true)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= SAMPLE_BYTES) break;
  }
  return new Blob(chunks as BlobPart[]);
}

async function kindOf(argument: string): Promise<"log" | "other" | "unknown"> {
  if (argument !== "-") {
    const found = await stat(argument).catch(() => null);
    if (found?.isDirectory()) return "log";
    // A file that is not there gets its message from the reader, and a pipe cannot be read twice.
    if (!found?.isFile()) return "unknown";
  }
  return (await startOf(argument).then(isLog, () => false)) ? "log" : "other";
}

/** Whether any of the arguments is a folder or a log. Only logs come several at a time, which settles any doubt. */
export async function holdsLogs(given: readonly string[]): Promise<boolean> {
  for (const argument of given) {
    const kind = await kindOf(argument);
    if (kind === "log" || (kind === "unknown" && given.length > 1)) return true;
  }
  return false;
}
