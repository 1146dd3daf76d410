/** Twice the size stays sharp on a slide. */
const SCALE = 2;
/** The longest side that every browser's canvas can have. */
const LONGEST_SIDE = 16_384;

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  try {
    await image.decode();
    const scale = Math.min(SCALE, LONGEST_SIDE / image.width);
    const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
