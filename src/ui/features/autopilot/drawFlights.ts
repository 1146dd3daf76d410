import { ARROWHEAD } from "../../views/picture/Messages";
import { ARROW, PILL_HEIGHT, pillParts } from "../../views/picture/Pill";
import { TERM_CLASSES } from "../../views/termColours";
import type { Flight, Flights } from "./flights";

/** The classes that give the colours in use, each as its `fill`. */
export const FILLS = ["fill-edge", "fill-canvas", "fill-surface", ...TERM_CLASSES.map((term) => `${term} fill-term`)];

type Context = CanvasRenderingContext2D;

function drawDot(context: Context, { at, opacity }: Flight, radius: number, fill: string, stroke: string): void {
  Object.assign(context, { globalAlpha: opacity, fillStyle: fill, strokeStyle: stroke, lineWidth: 1 });
  context.beginPath();
  context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

function drawArrow(context: Context, { at, control, end, opacity }: Flight, colour: string): void {
  context.save();
  Object.assign(context, { globalAlpha: 0.6 * opacity, fillStyle: colour, strokeStyle: colour, lineWidth: 1.4 });
  context.beginPath();
  context.moveTo(at.x, at.y);
  context.quadraticCurveTo(control.x, control.y, end.x, end.y);
  context.stroke();
  context.translate(end.x, end.y);
  context.rotate(Math.atan2(end.y - control.y, end.x - control.x));
  context.fill(new Path2D(ARROWHEAD));
  context.restore();
}

/** The `Pill` of a message that is ready, centred on the origin. */
function drawPill(context: Context, text: string, to: string, colour: string, surface: string): void {
  const { width, labelX, tab } = pillParts(text, to);
  const fillRounded = (x: number, length: number, height: number): void => {
    context.beginPath();
    context.roundRect(x, -height / 2, length, height, height / 2);
    context.fill();
  };
  const baseline = 4.5;
  context.fillStyle = colour;
  fillRounded(-width / 2, width, PILL_HEIGHT);
  Object.assign(context, { fillStyle: surface, textAlign: "center" });
  context.fillText(text, labelX, baseline);
  fillRounded(tab.x, tab.width, tab.height);
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5, textAlign: "start" });
  context.fillText(to, tab.x + tab.addressX, baseline);
  context.translate(tab.x + tab.arrowX, 0);
  context.stroke(new Path2D(ARROW));
}

/** Messages as labels or dots, each with an arrow to its receiver, over faint dots. `colourOf` takes one of `FILLS`. */
export function drawFlights(context: Context, flights: Flights, colourOf: (fill: string) => string): void {
  const { messages, background, scale } = flights;
  const [edge, canvas, surface] = [colourOf("fill-edge"), colourOf("fill-canvas"), colourOf("fill-surface")];
  const coloured = messages.map((message) => [message, colourOf(`${message.termClass} fill-term`)] as const);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  for (const flight of background) drawDot(context, flight, 3.5 * scale, flight.isCheck ? edge : canvas, edge);
  for (const [message, colour] of coloured) drawArrow(context, message, colour);
  for (const [message, colour] of coloured.toReversed()) {
    const { at, opacity, label } = message;
    context.save();
    if (label) {
      context.globalAlpha = opacity;
      context.transform(scale, 0, 0, scale, at.x, at.y);
      drawPill(context, label.text, label.to, colour, surface);
    } else drawDot(context, message, 7 * scale, colour, canvas);
    context.restore();
  }
}
