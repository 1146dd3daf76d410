let isPointing = false;

/**
 * Whether the focus is only where a click left it. `:focus-visible` cannot tell: a browser turns it on at the very key
 * press that asks.
 */
export const isFocusFromPointer = (): boolean => isPointing;

/**
 * A double click counts as one click, since its second would land on whatever the first put under the pointer: the next
 * message, or the next page's Skip. Controls that are meant to be pressed in quick succession have `data-repeats`.
 */
function dropSecondClick(event: MouseEvent): void {
  const { detail, target } = event;
  if (detail !== 2 || (target instanceof Element && target.closest("[data-repeats], input, label"))) return;
  event.preventDefault();
  event.stopPropagation();
}

export function watchPointer(): void {
  const first = { capture: true };
  addEventListener("click", dropSecondClick, first);
  addEventListener(
    "pointerdown",
    () => {
      isPointing = true;
    },
    first,
  );
  addEventListener(
    "keydown",
    ({ key }) => {
      isPointing &&= key !== "Tab";
    },
    first,
  );
}
