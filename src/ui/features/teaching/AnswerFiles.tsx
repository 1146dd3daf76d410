import { type ReactNode, useRef, useState } from "react";
import type { AnswerText } from "../../../lessons/grading/submissions";
import { checkSize, decodeText } from "../../../scenario/file";
import { InputError } from "../../../scenario/inputError";
import { counted } from "../../../scenario/text";
import { useFileDrop } from "../../kit/useFileDrop";
import { usePasted } from "./pasted";

/** The file's text, or why it has none. */
async function read(file: File): Promise<AnswerText | string> {
  try {
    checkSize(file.size);
    return { file: file.name, text: decodeText(await file.arrayBuffer()) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof DOMException)) throw error;
    return `${file.name} was not added. ${error.message}`;
  }
}

export function AnswerFiles(): ReactNode {
  const files = usePasted((state) => state.files);
  const picker = useRef<HTMLInputElement>(null);
  const [problems, setProblems] = useState<readonly string[]>([]);
  const add = async (chosen: readonly File[]): Promise<void> => {
    const results = await Promise.all(chosen.map(read));
    const added = results.filter((result) => typeof result !== "string");
    setProblems(results.filter((result) => typeof result === "string"));
    // Two students' files may have the same name, so only the very same file is not added again.
    const isKnown = ({ file, text }: AnswerText): boolean =>
      files.some((old) => old.file === file && old.text === text);
    usePasted.setState({ files: [...files, ...added.filter((file) => !isKnown(file))] });
  };
  const isOver = useFileDrop((transfer) => void add([...transfer.files]), { isExclusive: true });
  const clear = (): void => {
    usePasted.setState({ files: [] });
    setProblems([]);
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <button type="button" className="btn" onClick={() => picker.current?.click()}>
          Add files…
        </button>
        <span className={isOver ? "font-semibold" : "text-muted pointer-coarse:hidden"}>
          {isOver ? "Drop to add them as answers." : "or drop them here."}
        </span>
        {files.length > 0 && (
          <button type="button" className="link min-h-8" onClick={clear}>
            Remove {files.length === 1 ? files[0]?.file : `the ${counted(files.length, "file")}`}
          </button>
        )}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            void add([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </div>
      {problems.map((problem) => (
        <p key={problem} role="alert" className="callout">
          {problem}
        </p>
      ))}
    </>
  );
}
