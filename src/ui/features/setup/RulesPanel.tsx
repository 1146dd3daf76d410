import { type ReactNode, useState } from "react";
import { RULE_GROUPS, RULE_TEXTS } from "../../../explain/rules";
import { RULE_IDS, type RuleId } from "../../../model/ruleIds";
import { isToolAllowed } from "../../../scenario/tools";
import { switchRule } from "../../../store/rules";
import { app, currentDocument, useDocument } from "../../kit/app";
import { Section } from "../../kit/Section";
import { Slot } from "../../kit/Slot";

function RuleSwitch({ rule }: { readonly rule: RuleId }): ReactNode {
  const isOff = useDocument((state) => state.run.params.rulesOff.has(rule));
  const isFixed = useDocument((state) => !isToolAllowed(state.scenario, "rules"));
  const { title, protects } = RULE_TEXTS[rule];
  return (
    <li data-rule={rule} className={`-mx-2 rounded-xl p-2 ${isOff ? "bg-off-soft" : ""}`}>
      <button
        type="button"
        role="switch"
        aria-checked={!isOff}
        disabled={isFixed}
        className="flex w-full items-start justify-between gap-3 text-left font-medium"
        onClick={() => switchRule(app, rule, isOff)}
      >
        {title}
        <span
          className={`flex h-5 w-9 shrink-0 rounded-full p-0.5 ${isOff ? "bg-off/60" : "justify-end bg-ink"} ${isFixed ? "opacity-40" : ""}`}
        >
          <span className="size-4 rounded-full bg-surface" />
        </span>
      </button>
      <p className="text-note/snug text-muted">
        {protects} <span className="code text-[11px]">{rule}</span>
      </p>
      <Slot name="rule" props={{ rule }} />
    </li>
  );
}

export default function RulesPanel(): ReactNode {
  // Rules that were off when the panel opened come first. Switching one never moves it.
  const [pinned] = useState(() => [...currentDocument().run.params.rulesOff]);
  const isFixed = useDocument((state) => !isToolAllowed(state.scenario, "rules"));
  return (
    <>
      <p className="text-muted">
        {isFixed
          ? "This exercise fixes the rules."
          : "Switch a rule off to see what it protects. The run is replayed at once."}
      </p>
      <ul className="flex flex-col gap-1 empty:hidden">
        {pinned.map((rule) => (
          <RuleSwitch key={rule} rule={rule} />
        ))}
      </ul>
      {RULE_GROUPS.map(({ title, handler, prefixes }) => (
        <Section key={title} title={title}>
          <p className="code -mt-2 text-[11px]">{handler}</p>
          <ul className="-mt-1 flex flex-col gap-0.5">
            {RULE_IDS.filter(
              (rule) => !pinned.includes(rule) && prefixes.some((prefix) => rule.startsWith(prefix)),
            ).map((rule) => (
              <RuleSwitch key={rule} rule={rule} />
            ))}
          </ul>
        </Section>
      ))}
    </>
  );
}
