/** The measures of a node's card, in the picture's units. */
export interface CardSize {
  /** A compact card has shorter words. A small one also leaves out the state's caption and the usual roles. */
  readonly detail: "full" | "compact" | "small";
  readonly width: number;
  /** The part that is on disk. */
  readonly bodyHeight: number;
  /** Each row of votes below it. */
  readonly meterHeight: number;
  readonly padding: number;
  readonly name: { readonly y: number; readonly fontSize: number };
  readonly state: {
    readonly caption: string;
    readonly left: number;
    readonly top: number;
    readonly height: number;
    readonly fontSize: number;
  };
}

export const FULL: CardSize = {
  detail: "full",
  width: 208,
  bodyHeight: 88,
  meterHeight: 26,
  padding: 12,
  name: { y: 29, fontSize: 21 },
  state: { caption: "on disk", left: 66, top: 50, height: 28, fontSize: 15 },
};

export const COMPACT: CardSize = {
  detail: "compact",
  width: 162,
  bodyHeight: 70,
  meterHeight: 19,
  padding: 8,
  name: { y: 25, fontSize: 17 },
  state: { caption: "disk", left: 40, top: 41, height: 22, fontSize: 13 },
};

export const SMALL: CardSize = {
  detail: "small",
  width: 96,
  bodyHeight: 58,
  meterHeight: 16,
  padding: 6,
  name: { y: 21, fontSize: 15 },
  state: { caption: "", left: 6, top: 34, height: 19, fontSize: 13 },
};
