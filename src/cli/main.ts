import { startSpareThread } from "./threads";

// The first thread loads on another core while this one loads the program and reads the file.
if (process.argv[2] === "check") startSpareThread();

// A reader that stops early, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const { run } = await import("./program");
await run(process.argv.slice(2));
