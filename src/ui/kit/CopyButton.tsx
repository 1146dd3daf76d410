import { type ReactNode, useState } from "react";

interface Props {
  readonly text: string;
  readonly label: string;
  readonly className?: string;
}

export function CopyButton({ text, label, className = "btn" }: Props): ReactNode {
  const [result, setResult] = useState<{ text: string; words: string } | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setResult({ text, words: "Copied" });
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      setResult({ text, words: "Select it and copy" });
    }
  };
  return (
    <button type="button" aria-live="polite" className={className} onClick={copy}>
      {result?.text === text ? result.words : label}
    </button>
  );
}
