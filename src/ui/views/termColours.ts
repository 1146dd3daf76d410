const TERM_COLOURS = 5;

/** Gives an element, and all within it, a term's colour as `text-term`, `fill-term`, `bg-term-soft` and so on. */
export const termClass = (term: number): string => `term-${term === 0 ? 0 : ((term - 1) % TERM_COLOURS) + 1}`;

export const TERM_CLASSES = Array.from({ length: TERM_COLOURS + 1 }, (_, term) => termClass(term));
