import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface Props extends ComponentProps<"button"> {
  readonly icon: LucideIcon;
  readonly title: string;
}

export function IconButton({ icon: Icon, className = "", ...props }: Props): ReactNode {
  return (
    <button type="button" aria-label={props.title} className={`btn btn-quiet btn-icon ${className}`} {...props}>
      <Icon size="1rem" />
    </button>
  );
}
