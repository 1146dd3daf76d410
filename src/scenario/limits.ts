/** Past any of these, input is refused before it costs time or memory. docs/format.md lists them for users. */
export const LIMITS = {
  nodes: 15,
  /** All branches together, counting shared steps once. */
  steps: 50_000,
  branches: 100,
  bootstrapConfigurations: 100,
  /** A file, or a link once inflated. */
  bytes: 16_000_000,
  nesting: 16,
  jsonValues: 1_000_000,
  /** In one state of a TLC trace. */
  tlcVariables: 200,
  nameLength: 100,
  titleLength: 500,
  valueLength: 1_000,
  noteLength: 10_000,
  /** Terms and versions; low enough that adding to one stays exact. */
  number: 1e15,
  /** A longer link is not put in the address bar, and Share offers a file instead. */
  linkLength: 32_000,
} as const;

export const formatCount = (count: number): string => count.toLocaleString("en-US");
