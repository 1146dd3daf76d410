import { type Command, InvalidArgumentError } from "commander";
import { LIMITS } from "../../scenario/limits";
import { checkLinkLength, linkTo } from "../../scenario/link";
import { formatCount } from "../../scenario/text";
import { DEFAULT_HOST, DEFAULT_PORT } from "../address";
import { FILE_HELP, openArgument } from "../input";
import { print, warn } from "../terminal";

function webAddress(text: string): string {
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text).href;
  throw new InvalidArgumentError("It must be a whole address, such as https://example.org/zenscope/.");
}

export function register(program: Command): void {
  program
    .command("link")
    .description("print a scenario's share link, which opens at the last step")
    .argument("<FILE>", FILE_HELP)
    .option("--base <URL>", "where the app is published", webAddress, `http://${DEFAULT_HOST}:${DEFAULT_PORT}/`)
    .action(async (file: string, { base }: { base: string }) => {
      const { scenario } = await openArgument(file);
      const link = await linkTo({ scenario, cursor: scenario.steps.length }, base);
      checkLinkLength(link);
      if (link.length > LIMITS.linkLength) {
        warn(
          `This link has ${formatCount(link.length)} characters, and mail or chat may cut it. The file travels better.`,
        );
      }
      print(link);
    });
}
