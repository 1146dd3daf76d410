import { memo, type ReactNode, useState } from "react";
import { replicate } from "../../../analysis/nodeShortcuts";
import {
  type Deliverability,
  deliverabilityOf,
  inSendingOrder,
  type PendingMessage,
} from "../../../analysis/pendingMessages";
import type { Envelope } from "../../../engine/traffic";
import { keyId } from "../../../model/clusterState";
import { counted } from "../../../scenario/text";
import { isToolAllowed } from "../../../scenario/tools";
import { pendingMessagesAt } from "../../../store/pendingMessages";
import { app, take, useDocument, useIsLive, usePreferences, useView } from "../../kit/app";
import { CommandButton, useCommandsAt } from "../../kit/CommandButton";
import type { Command, SlotProps } from "../../kit/feature";
import { CheckField } from "../../kit/fields";
import { OpenForm } from "../../kit/OpenForm";
import { Disclosure, Section } from "../../kit/Section";
import { MessageRow } from "./MessageRow";

const MORE_ROWS = 20;

interface ListProps {
  readonly envelopes: readonly Envelope[];
  readonly firstRows: number;
  readonly hasHotkeys?: boolean;
}

function MessageList({ envelopes, firstRows, hasHotkeys }: ListProps): ReactNode {
  const { run, frame } = useDocument();
  const [rows, setRows] = useState(firstRows);
  const recent = envelopes
    .slice(0, rows)
    .map((envelope): PendingMessage => ({ envelope, deliverability: deliverabilityOf(run.params, frame, envelope) }));
  return (
    <>
      <ul className="flex flex-col gap-1.5">
        {recent.map((pendingMessage, index) => (
          // Keyed by position: a row stays, and keeps the focus, when the next message takes its place
          <MessageRow
            key={index}
            pendingMessage={pendingMessage}
            hotkey={hasHotkeys && index < 9 ? index + 1 : undefined}
          />
        ))}
      </ul>
      {envelopes.length > rows && (
        <button type="button" className="link min-h-6 self-start text-muted" onClick={() => setRows(rows + MORE_ROWS)}>
          {counted(envelopes.length - rows, "more", "more")}
        </button>
      )}
    </>
  );
}

/** A component of its own, so that a long list is sorted only while it is unfolded. */
function NewestFirst({ envelopes }: { readonly envelopes: Iterable<Envelope> }): ReactNode {
  return <MessageList envelopes={inSendingOrder(envelopes).reverse()} firstRows={8} />;
}

function Shortcuts({ ready }: { readonly ready: readonly Envelope[] }): ReactNode {
  const { run, frame } = useDocument();
  const key = ready.flatMap(({ delivery }) => ("version" in delivery ? [delivery] : [])).at(-1);
  return (
    <div className="flex flex-wrap gap-x-4">
      <CommandButton id="deliverUntilQuiet" className="link min-h-6" />
      {key && (
        <button type="button" className="link min-h-6" onClick={() => take(replicate(run.params, frame, key))}>
          Replicate {keyId(key)}
        </button>
      )}
    </div>
  );
}

const OwnMessagesSwitch = memo(function OwnMessagesSwitch(): ReactNode {
  const isOn = usePreferences((state) => state.deliversOwnMessages);
  return (
    <div className="text-note text-muted">
      <CheckField
        label="Deliver a node’s messages to itself automatically"
        value={isOn}
        onChange={(deliversOwnMessages) => app.preferences.setState({ deliversOwnMessages })}
      />
    </div>
  );
});

function PendingMessages(): ReactNode {
  const { run, frame, scenario } = useDocument();
  const { recent, older, olderCount } = pendingMessagesAt(run.params, frame);
  const envelopesThat = (wanted: Deliverability): Envelope[] =>
    recent.flatMap(({ envelope, deliverability }) => (deliverability === wanted ? [envelope] : []));
  const ready = envelopesThat("ready");
  const dead = envelopesThat("dead");
  const waiting = [
    ["Excluded by the period", envelopesThat("restricted")],
    ["Would be refused", envelopesThat("refused")],
    ["Held back", envelopesThat("held")],
  ] as const;
  return (
    <>
      <Section title={ready.length > 1 ? `Deliver · ${ready.length}` : "Deliver"} className="lg:in-data-narrow:hidden">
        {ready.length === 0 ? (
          <p className="text-muted">
            {olderCount > 0 ? `None of the newest ${recent.length} messages can` : "No message can"} be delivered now.
          </p>
        ) : (
          <MessageList envelopes={ready} firstRows={5} hasHotkeys />
        )}
        {ready.length + olderCount > 0 && isToolAllowed(scenario, "shortcuts") && <Shortcuts ready={ready} />}
        {!scenario.lesson && <OwnMessagesSwitch />}
      </Section>
      {waiting.map(
        ([title, envelopes]) =>
          envelopes.length > 0 && (
            <Section key={title} title={`${title} · ${envelopes.length}`}>
              <MessageList envelopes={envelopes.toReversed()} firstRows={3} />
            </Section>
          ),
      )}
      {dead.length > 0 && (
        <Disclosure isHeading title={`Too old to matter · ${dead.length}`}>
          <NewestFirst envelopes={dead} />
        </Disclosure>
      )}
      {olderCount > 0 && (
        <Disclosure isHeading title={`Sent earlier · ${olderCount}`}>
          <NewestFirst envelopes={older} />
        </Disclosure>
      )}
      {frame.traffic.settled.size > 0 && (
        <Disclosure isHeading title={`Deliver again · ${frame.traffic.settled.size}`}>
          <NewestFirst envelopes={{ [Symbol.iterator]: () => frame.traffic.settled.values() }} />
        </Disclosure>
      )}
    </>
  );
}

/** A lesson has its own words for what a button is for, so it shows no summary. */
function StartButton({ command: { id, label, summary } }: { readonly command: Command }): ReactNode {
  const isLesson = useDocument(({ scenario }) => scenario.lesson !== undefined);
  if (!summary || isLesson) return <CommandButton id={id} className="btn btn-small min-w-1/4 grow px-1.5" />;
  return (
    <CommandButton id={id} className="btn btn-small w-full flex-col gap-0 px-1.5 py-0.5 leading-tight">
      {label}
      <span aria-hidden className="text-xs font-normal whitespace-normal text-muted">
        {summary}
      </span>
    </CommandButton>
  );
}

/** The left column. What can be started comes first, so that the messages never push those buttons about. */
export default function StepColumn({ starts }: SlotProps["stepColumn"]): ReactNode {
  const isLive = useIsLive();
  // The list says what each step would do, which is what a lesson's question asks.
  const isAsking = useView((state) => state.asked !== null);
  const commands = useCommandsAt("start").filter(({ id }) => starts?.includes(id) ?? true);
  if (isAsking) return <p className="text-muted">The steps come back when you have made your prediction.</p>;
  return (
    <>
      <Section title="Start" className={`lesson:*:first:sr-only ${commands.length === 0 ? "hidden" : ""}`}>
        <div className="flex flex-wrap gap-1 lg:in-data-narrow:flex-col">
          {commands.map((command) => (
            <StartButton key={command.id} command={command} />
          ))}
        </div>
      </Section>
      <OpenForm className="contents *:shrink-0" />
      {isLive ? (
        <p className="text-muted">The autopilot is delivering the messages. Pause it to take steps by hand.</p>
      ) : (
        <PendingMessages />
      )}
    </>
  );
}
