import type { Command } from "commander";
import type { LinkOptions } from "../../library/api";
import { DEFAULT_BASE, link } from "../../library/share";
import { FILE_HELP, openArgument } from "../input";
import { withSolutionOption } from "../options";
import { print, warn } from "../terminal";

export function register(program: Command): void {
  program
    .command("link")
    .description("print a scenario's share link, which opens at the last step")
    .argument("<FILE>", FILE_HELP)
    .option("--base <URL>", "where the app is published", DEFAULT_BASE)
    .addOption(withSolutionOption())
    .action(async (file: string, options: LinkOptions) => {
      const { scenario } = await openArgument(file);
      print(await link(scenario, { ...options, onRemark: warn }));
    });
}
