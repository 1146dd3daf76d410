import { type ReactNode, useRef, useState } from "react";
import { create } from "zustand";
import { openFile, openPasted } from "../../../store/files";
import { app } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { Field } from "../../kit/fields";
import { Section } from "../../kit/Section";
import { closeDialog } from "../../kit/surfaces";
import { RecentList } from "./RecentList";

/** Text that was not opened is still there when the dialog comes back. */
const useUnopened = create(() => ({ text: "" }));
const setText = (text: string): void => useUnopened.setState({ text });

export default function OpenDialog(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const { text } = useUnopened();
  const [problem, setProblem] = useState("");
  const attempt = (opening: Promise<void>): void =>
    void opening.then(closeDialog, (error: Error) => setProblem(error.message));
  return (
    <Dialog title="Open">
      <Field label="Paste a link, a scenario, or a TLC or Apalache trace of ZenWithTerms">
        <textarea
          className="input code h-20 py-2 text-ink"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      {problem && (
        <p role="alert" className="callout font-medium whitespace-pre-line">
          {problem}
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        <button
          type="button"
          className="btn btn-primary"
          disabled={text.trim() === ""}
          onClick={() => attempt(openPasted(app, text).then(() => setText("")))}
        >
          Open the text
        </button>
        <button type="button" className="btn" onClick={() => picker.current?.click()}>
          Choose a file…
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) attempt(openFile(app, file));
            // So that the same file, once mended, can be chosen again.
            target.value = "";
          }}
        />
      </div>
      <Section title="Recent work">
        <RecentList attempt={attempt} />
      </Section>
    </Dialog>
  );
}
