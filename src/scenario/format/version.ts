// Apart from the schema, so that a worker can name the format without loading zod.
export const FORMAT_VERSION = 1;
export const FORMAT = `zenscope/${FORMAT_VERSION}` as const;
