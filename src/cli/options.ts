import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${low} to ${high}.`);
  };
}

export const withSolutionOption = (): Option =>
  new Option("--with-solution", "keep the solution and the steps in a teacher's copy of an exercise");
