import { startSpareThread } from "./threads";

// The first thread loads on another core while this one loads the program and reads the file.
if (process.argv[2] === "check") startSpareThread();
await import("./program");
