/**
 * Runs in the page. Lists texts that are printed over each other, texts that a box cuts off without a way to scroll to
 * them or an ellipsis, and a page that scrolls sideways. With a dialog or menu open, it looks only at that.
 */
export function flaws() {
  const root = document.querySelector("dialog[open], :popover-open, [role=menu]") ?? document.body;
  const found = [];
  const floats = (element) => element.closest("[data-floats]");

  /** An SVG within another measures as its content, not as its window. */
  function frameOf(element) {
    if (!element.ownerSVGElement) return element.getBoundingClientRect();
    const { x, y, height } = element.ownerSVGElement.getBoundingClientRect();
    return new DOMRect(x + element.x.baseVal.value, y, element.width.baseVal.value, height);
  }

  /** The part of a line of text that the boxes around it leave in sight. */
  function inSight(line, element, name) {
    // A line's box includes the empty space above and below its letters.
    const box = { left: line.left, right: line.right, top: line.top + 0.2 * line.height };
    box.bottom = line.bottom - 0.2 * line.height;
    let isReachable = false;
    for (let parent = element; parent && parent !== root.parentElement; parent = parent.parentElement) {
      const style = getComputedStyle(parent);
      if (style.overflow !== "visible") {
        const frame = frameOf(parent);
        isReachable ||=
          /auto/.test(style.overflow) || style.textOverflow !== "clip" || style.webkitLineClamp !== "none";
        const past = [frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom];
        if (!isReachable && Math.max(...past) > 1 && !parent.closest("[data-picture=timeline]"))
          found.push(`“${name}” is cut off`);
        for (const side of ["left", "top"]) box[side] = Math.max(box[side], frame[side]);
        for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], frame[side]);
      }
      // What scrolls may pass under a bar that stays.
      if (/fixed|sticky/.test(style.position)) box.layer ??= parent;
    }
    return box;
  }

  const lines = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!data.trim() || !isShown || floats(element) || element.closest("title, option, textarea")) continue;
    if (element.closest(".sr-only, label, h1, h2, [class*=sr-only]")?.getBoundingClientRect().width <= 1) continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    for (const line of range.getClientRects())
      lines.push({ name: data.trim(), element, ...inSight(line, element, data.trim()) });
  }
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  lines.forEach((a, index) => {
    for (const b of lines.slice(0, index)) {
      if (
        a.element !== b.element &&
        a.layer === b.layer &&
        shared(a, b, "left", "right") > 1 &&
        shared(a, b, "top", "bottom") > 1
      )
        found.push(`“${a.name}” is printed over “${b.name}”`);
    }
  });
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    found.push("The page scrolls sideways");
  return found;
}
