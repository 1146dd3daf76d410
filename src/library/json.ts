/** A copy as a command would print it: it has no undefined fields, and shares nothing that the engine still reads. */
export const plainJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;
