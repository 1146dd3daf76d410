import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { InputError } from "../scenario/inputError";
import { EXIT, warn } from "./terminal";

const commands = import.meta.glob<(program: Command) => void>(["./commands/*.ts", "!**/*.test.ts"], {
  import: "register",
});

/** Runs the command that `args` name, and leaves its result in `process.exitCode`. */
export async function run(args: readonly string[]): Promise<void> {
  const program = new Command("zenscope").description(description).version(version).exitOverride();
  // Only help and errors need every command, so one that is named is loaded alone.
  const named = commands[`./commands/${args[0]}.ts`];
  for (const load of named ? [named] : Object.values(commands)) (await load())(program);

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    const isFault = !(error instanceof InputError || error instanceof CommanderError);
    if (isFault) console.error(error);
    else if (error instanceof InputError) warn(error.message);
    const isHelp = error instanceof CommanderError && error.exitCode === 0;
    // Node's own code for a crash is 1, which here would claim that a theorem failed.
    if (!isHelp) process.exitCode = isFault ? EXIT.fault : EXIT.badInput;
  }
}
