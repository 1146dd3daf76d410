declare module "*.peggy" {
  export function parse(text: string, options: { maxDepth: number }): unknown;
}
