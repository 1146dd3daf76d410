// Layouts are pure, so they cannot ask the browser. These widths, in em, err on the wide side for bold Inter.
function charWidth(char: string): number {
  if (/[ .,:;'’|!iljI]/.test(char)) return 0.3;
  if (/[“”ftr()/-]/.test(char)) return 0.45;
  if (/[mwMW@%…]/.test(char)) return 1;
  if (/[a-z?]/.test(char)) return 0.6;
  if (/\d/.test(char)) return 0.64;
  return (char.codePointAt(0) ?? 0) < 0x2000 ? 0.76 : 1.25;
}

export function textWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const char of text) width += charWidth(char);
  return width * fontSize;
}

/** The text, cut short with “…” where it would be wider than `width`. */
export function fitText(text: string, fontSize: number, width: number): string {
  if (textWidth(text, fontSize) <= width) return text;
  let kept = "";
  for (const char of text) {
    if (textWidth(`${kept}${char}…`, fontSize) > width) break;
    kept += char;
  }
  return `${kept}…`;
}
