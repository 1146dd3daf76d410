import fontAddress from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { base64Of } from "../../../scenario/text";

const SVG = "http://www.w3.org/2000/svg";

/** The styles that decide how a picture looks, and that children inherit. */
const INHERITED = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "text-anchor",
  "dominant-baseline",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
];

/** Attributes that mean something only in the app. */
const OF_THE_APP = /^(class|style|role|tabindex|aria-.*|data-.*)$/;

/** XML cannot hold these, not even escaped. */
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** Drawing programs do not read the colour spaces that the browser computes in; they all read rgb(). */
function plainColour(colour: string): string {
  if (!/^(oklab|oklch|color)\(/.test(colour)) return colour;
  const pixel = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 255] = pixel.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(2)})`;
}

/** A copy with its looks as attributes, without what is hidden. */
function inlined(element: Element, parentStyle?: CSSStyleDeclaration): Element | null {
  const style = getComputedStyle(element);
  if (element instanceof SVGGraphicsElement && (style.display === "none" || style.opacity === "0")) return null;
  const copy = element.cloneNode() as Element;
  for (const name of copy.getAttributeNames()) if (OF_THE_APP.test(name)) copy.removeAttribute(name);
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (value === parentStyle?.getPropertyValue(name)) copy.removeAttribute(name);
    else copy.setAttribute(name, plainColour(value));
  }
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  for (const child of element.childNodes)
    copy.append((child instanceof Element ? inlined(child, style) : child.cloneNode()) ?? "");
  return copy;
}

async function fontRule(): Promise<string> {
  const base64 = base64Of(await (await fetch(fontAddress)).arrayBuffer());
  return `@font-face{font-family:Inter;font-weight:100 900;src:url(data:font/woff2;base64,${base64})}`;
}

/** A picture of the page as a file that needs nothing else: its colours, background and font are inside it. */
export async function standaloneSvg(picture: SVGSVGElement, title: string, background: string): Promise<Blob> {
  const copy = inlined(picture) as Element;
  const { width, height } = picture.getBoundingClientRect();
  copy.setAttribute("width", String(Math.round(width)));
  copy.setAttribute("height", String(Math.round(height)));
  const part = (name: string, textContent = ""): SVGElement =>
    Object.assign(document.createElementNS(SVG, name), { textContent });
  const sheet = part("rect");
  const { x, y } = picture.viewBox.baseVal ?? { x: 0, y: 0 };
  for (const [name, value] of Object.entries({ x, y, width: "100%", height: "100%", fill: background }))
    sheet.setAttribute(name, String(value));
  copy.prepend(part("title", title), part("style", await fontRule()), sheet);
  return new Blob([new XMLSerializer().serializeToString(copy).replace(NOT_XML, "\uFFFD")], { type: "image/svg+xml" });
}
