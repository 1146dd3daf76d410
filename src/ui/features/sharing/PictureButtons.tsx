import type { ReactNode } from "react";
import { download } from "../../../store/files";
import { app, currentDocument } from "../../kit/app";
import { clusterSvg, diagramSvg } from "./pictures";
import { pngOf } from "./png";

interface Picture {
  readonly title: string;
  /** Ends the file's name. */
  readonly name: () => string;
  readonly draw: () => Promise<Blob>;
}

const PICTURES: readonly Picture[] = [
  { title: "The cluster at this step", name: () => `step-${currentDocument().cursor}`, draw: clusterSvg },
  { title: "The whole run as a space-time diagram", name: () => "diagram", draw: diagramSvg },
];

async function save({ name, draw }: Picture, format: string): Promise<void> {
  const ending = `-${name()}.${format.toLowerCase()}`;
  const svg = await draw();
  download(app, format === "PNG" ? await pngOf(svg) : svg, ending);
}

export function PictureButtons(): ReactNode {
  return PICTURES.map((picture) => (
    <div key={picture.title} className="flex items-center gap-2">
      <p className="flex-1">{picture.title}</p>
      {["SVG", "PNG"].map((format) => (
        <button
          key={format}
          type="button"
          className="btn"
          aria-label={`${picture.title} as ${format}`}
          onClick={() => save(picture, format)}
        >
          {format}
        </button>
      ))}
    </div>
  ));
}
