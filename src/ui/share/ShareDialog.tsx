import { type ReactNode, use, useMemo } from "react";
import { LIMITS } from "../../scenario/limits";
import { fragmentOf } from "../../scenario/link";
import { counted, formatCount } from "../../scenario/text";
import { currentDocument } from "../../store/document";
import { saveFile } from "../../store/files";
import { dataOf } from "../../store/links";
import { usePreferences } from "../../store/preferences";
import { Late } from "../shell/Guarded";
import { Slot } from "../shell/Slot";
import { CopyField } from "../widgets/CopyField";
import { Dialog } from "../widgets/Dialog";
import { Field } from "../widgets/fields";
import { baseAddress, reachOf, useShareBase } from "./base";

const REACH = {
  computer:
    "This link opens only on this computer. For other people, give the address where ZenScope is published, or send the file.",
  network: "This link opens only within this network.",
  anywhere: "",
};

function PublicBase({ warning }: { readonly warning: string }): ReactNode {
  const typed = usePreferences((state) => state.publicBase);
  const isWrong = typed.trim() !== "" && !baseAddress(typed);
  return (
    <div className={`flex flex-col gap-2 ${warning ? "callout" : ""}`}>
      {warning && <p role="note">{warning}</p>}
      <Field label="Public address of ZenScope">
        <input
          className="input"
          inputMode="url"
          placeholder="https://example.org/zenscope/"
          value={typed}
          aria-invalid={isWrong}
          onChange={({ target }) => usePreferences.setState({ publicBase: target.value })}
        />
      </Field>
      {isWrong && <p>That is not a web address, so it is not used.</p>}
    </div>
  );
}

function Link({ data, cursor }: { readonly data: Promise<string>; readonly cursor: number }): ReactNode {
  const base = useShareBase();
  const fragment = fragmentOf(use(data), cursor);
  const link = base + fragment;
  const save = (look: string): ReactNode => (
    <button type="button" className={look} onClick={saveFile}>
      Save as a file
    </button>
  );
  if (fragment.length > LIMITS.linkLength) {
    return (
      <>
        <p>
          This run needs {counted(fragment.length, "character")}, and a link can have {formatCount(LIMITS.linkLength)}.
          It is kept in this browser; to share it, send the file.
        </p>
        {save("btn btn-primary self-start")}
      </>
    );
  }
  return (
    <>
      <p className="text-muted">
        The link holds the whole run, with its branches and notes, and opens at step {cursor}. Nothing is uploaded.
      </p>
      <CopyField label="Link" text={link} copyLabel="Copy link">
        {save("btn")}
      </CopyField>
      <PublicBase warning={REACH[reachOf(base)]} />
      <Slot name="share" props={{ link }} />
    </>
  );
}

export default function ShareDialog(): ReactNode {
  const { scenario, cursor } = useMemo(currentDocument, []);
  return (
    <Dialog title="Share">
      <Late>
        <Link data={dataOf(scenario)} cursor={cursor} />
      </Late>
    </Dialog>
  );
}
