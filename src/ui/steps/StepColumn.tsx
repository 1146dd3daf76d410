import { type ReactNode, useState } from "react";
import { keyId } from "../../model/clusterState";
import type { Flight } from "../../scenario/run/flights";
import { inSendingOrder, type Parcel, type Prospect, prospectOf } from "../../scenario/run/mail";
import { replicate } from "../../scenario/shortcuts";
import { counted } from "../../scenario/text";
import { isToolAllowed } from "../../scenario/tools";
import { take, useDocument } from "../../store/document";
import { mailAt } from "../../store/mail";
import { useView } from "../../store/view";
import { CommandButton, commandsAt } from "../shell/CommandButton";
import { Late } from "../shell/Guarded";
import { useSurfaces } from "../shell/surfaces";
import { Disclosure, Section } from "../widgets/Section";
import { ParcelRow } from "./ParcelRow";

const MORE_ROWS = 20;

interface ListProps {
  readonly flights: readonly Flight[];
  readonly firstRows: number;
  readonly hasHotkeys?: boolean;
}

function ParcelList({ flights, firstRows, hasHotkeys }: ListProps): ReactNode {
  const { run, frame } = useDocument();
  const [rows, setRows] = useState(firstRows);
  const parcels = flights
    .slice(0, rows)
    .map((flight): Parcel => ({ flight, prospect: prospectOf(run.params, frame, flight) }));
  return (
    <>
      <ul className="flex flex-col gap-1.5">
        {parcels.map((parcel, index) => (
          // Keyed by position: a row stays, and keeps the focus, when the next message takes its place
          <ParcelRow key={index} parcel={parcel} hotkey={hasHotkeys && index < 9 ? index + 1 : undefined} />
        ))}
      </ul>
      {flights.length > rows && (
        <button type="button" className="link min-h-6 self-start text-muted" onClick={() => setRows(rows + MORE_ROWS)}>
          {counted(flights.length - rows, "more", "more")}
        </button>
      )}
    </>
  );
}

/** A component of its own, so that a long list is sorted only while it is unfolded. */
function NewestFirst({ flights }: { readonly flights: Iterable<Flight> }): ReactNode {
  return <ParcelList flights={inSendingOrder(flights).reverse()} firstRows={8} />;
}

function Shortcuts({ ready }: { readonly ready: readonly Flight[] }): ReactNode {
  const { run, frame } = useDocument();
  const key = ready.map(({ delivery }) => delivery).findLast((delivery) => "version" in delivery);
  return (
    <div className="flex flex-wrap gap-x-4">
      <CommandButton id="deliverUntilQuiet" className="link min-h-6" />
      {key && "version" in key && (
        <button type="button" className="link min-h-6" onClick={() => take(replicate(run.params, frame, key))}>
          Replicate {keyId(key)}
        </button>
      )}
    </div>
  );
}

function Mailbox(): ReactNode {
  const { run, frame, scenario } = useDocument();
  const { parcels, older } = mailAt(run.params, frame);
  const flightsThat = (wanted: Prospect): Flight[] =>
    parcels.flatMap(({ flight, prospect }) => (prospect === wanted ? [flight] : []));
  const ready = flightsThat("ready");
  const dead = flightsThat("dead");
  const olderCount = frame.flights.flying.size - parcels.length;
  const waiting = [
    ["Excluded by the period", flightsThat("excluded")],
    ["Would be refused", flightsThat("refused")],
    ["Held back", flightsThat("held")],
  ] as const;
  return (
    <>
      <Section title={ready.length > 1 ? `Deliver · ${ready.length}` : "Deliver"}>
        {ready.length === 0 ? (
          <p className="text-muted">
            {olderCount > 0 ? `None of the newest ${parcels.length} messages can` : "No message can"} be delivered now.
          </p>
        ) : (
          <ParcelList flights={ready} firstRows={5} hasHotkeys />
        )}
        {ready.length + olderCount > 0 && isToolAllowed(scenario, "shortcuts") && <Shortcuts ready={ready} />}
      </Section>
      {waiting.map(
        ([title, flights]) =>
          flights.length > 0 && (
            <Section key={title} title={`${title} · ${flights.length}`}>
              <ParcelList flights={flights.toReversed()} firstRows={3} />
            </Section>
          ),
      )}
      {dead.length > 0 && (
        <Disclosure isHeading title={`Too old to matter · ${dead.length}`}>
          <NewestFirst flights={dead} />
        </Disclosure>
      )}
      {olderCount > 0 && (
        <Disclosure isHeading title={`Sent earlier · ${olderCount}`}>
          <NewestFirst flights={older} />
        </Disclosure>
      )}
      {frame.flights.landed.size > 0 && (
        <Disclosure isHeading title={`Deliver again · ${frame.flights.landed.size}`}>
          <NewestFirst flights={frame.flights.landed.valueSeq()} />
        </Disclosure>
      )}
    </>
  );
}

/** The left column. What can be started comes first, so that those buttons never move. */
export function StepColumn(): ReactNode {
  const form = useSurfaces((state) => state.form);
  const isLive = useView((state) => state.isLive);
  // The list says what each step would do, which is what a lesson's question asks.
  const isAsking = useView((state) => state.asked !== null);
  if (isAsking) return <p className="text-muted">The steps come back when you have made your prediction.</p>;
  return (
    <>
      <Section title="Start" className="lesson:*:first:sr-only">
        <div className="flex grid-cols-[auto_auto_auto] flex-wrap gap-1 max-lg:grid 2xl:grid">
          {commandsAt("start").map(({ id }) => (
            <CommandButton key={id} id={id} className="btn btn-small grow px-1.5" />
          ))}
        </div>
      </Section>
      {form && <Late key={form.key}>{form.content}</Late>}
      {isLive ? (
        <p className="text-muted">The autopilot is delivering the messages. Pause it to take steps by hand.</p>
      ) : (
        <Mailbox />
      )}
    </>
  );
}
