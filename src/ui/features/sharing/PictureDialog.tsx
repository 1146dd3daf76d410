import type { ReactNode } from "react";
import { Dialog } from "../../kit/Dialog";
import { PictureButtons } from "./PictureButtons";

export default function PictureDialog(): ReactNode {
  return (
    <Dialog title="Save a picture">
      <PictureButtons />
    </Dialog>
  );
}
