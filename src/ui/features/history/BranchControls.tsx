import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { branchNames, currentBranch, switchBranch } from "../../../scenario/branches";
import { edit, useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";

/** At its last step, unless another is given. */
export function openBranch(name: string, step = Number.POSITIVE_INFINITY): void {
  edit(({ scenario }) => ({ scenario: switchBranch(scenario, name), cursor: step }));
}

interface SelectProps {
  readonly label: string;
  readonly names: readonly string[];
  readonly value: string;
  readonly onChange: (name: string) => void;
  readonly className: string;
}

export function BranchSelect({ label, names, value, onChange, className }: SelectProps): ReactNode {
  return (
    <select
      aria-label={label}
      title={label}
      className={`input truncate ${className}`}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** Nothing, until there is a second branch. */
export function BranchControls(): ReactNode {
  const names = useDocument(useShallow(({ scenario }) => branchNames(scenario)));
  const open = useDocument(({ scenario }) => currentBranch(scenario).name);
  if (names.length < 2) return null;
  return (
    <div className="flex gap-1 max-lg:order-last max-lg:w-full lg:flex-wrap">
      <BranchSelect label="Branch" names={names} value={open} onChange={openBranch} className="font-medium" />
      <CommandButton id="compare" className="btn px-2 lg:flex-1" />
      <CommandButton id="branches" className="btn btn-icon" icon={<Pencil size={15} />} />
    </div>
  );
}
