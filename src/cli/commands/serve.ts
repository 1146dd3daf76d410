import { once } from "node:events";
import { type AddressInfo, isIPv6 } from "node:net";
import { join } from "node:path";
import type { Command } from "commander";
import { DEFAULT_HOST, DEFAULT_PORT } from "../../library/options";
import { InputError } from "../../scenario/inputError";
import { programFolder } from "../installation";
import { wholeNumber } from "../options";
import { staticServer } from "../staticServer";
import { print } from "../terminal";

async function serve({ port, host }: { port: number; host: string }): Promise<void> {
  // Node would take an empty address for every address.
  if (host === "") throw new InputError("--host needs an address, such as 0.0.0.0 for every network.");
  const app = join(programFolder(), "../app");
  const server = staticServer(app);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(code === "EADDRINUSE" ? `Port ${port} is in use. Choose another with --port.` : message);
  }
  const address = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`;
  print(`ZenScope is at ${address}`);
}

export function register(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the app and print its address")
    .option("--port <N>", "the port; 0 takes any free one", wholeNumber(0, 65535), DEFAULT_PORT)
    .option("--host <ADDRESS>", "the address to listen on", DEFAULT_HOST)
    .allowExcessArguments()
    .action(async (options: { port: number; host: string }, command: Command) => {
      const [word] = command.args;
      if (word !== undefined) throw new InputError(`There is no command "${word}". See zenscope --help.`);
      await serve(options);
    });
}
