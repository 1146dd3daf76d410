import type { Key } from "../../model/clusterState";
import { idsOf, type NodeSet } from "../../model/nodeSet";
import { type Action, bootstrapWith, configurationsOf, RESTARTS } from "../actions";
import type { Bounds } from "../bounds";
import { numbersNamed } from "../expressionsInPlay";
import { termAfter, versionAfter } from "../nextNumbers";
import { at, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";
import type { TransitionCache } from "../transitionCache";

/** In place of a configuration's number: the one that the node has. */
export const OWN = -1;

/** The actions within some bounds, by their parameters. Values and configurations go by their place in the bounds. */
export class ActionSpace {
  readonly configurations: readonly NodeSet[];
  readonly properBootstraps: readonly number[];
  /** By configuration. */
  readonly otherBootstraps: readonly number[];
  readonly restarts: readonly number[];
  /** The terms and versions around those that expressions name. */
  readonly notable: Readonly<Record<keyof Key, readonly number[]>>;
  private readonly successors = { term: new Map<number, number>(), version: new Map<number, number>() };
  private readonly startJoins: PairMemo;
  private readonly publications: PairMemo;

  constructor(
    private readonly transitions: TransitionCache,
    readonly bounds: Bounds,
  ) {
    this.configurations = configurationsOf(bounds);
    this.properBootstraps = transitions.params.initConfs.map((voters) => transitions.actionId(bootstrapWith(voters)));
    this.otherBootstraps = this.configurations.map((voters) => transitions.actionId(bootstrapWith(voters)));
    this.restarts = bounds.restarts ? RESTARTS.map((action) => transitions.actionId(action)) : [];
    const around = (field: keyof Key, last: number): number[] =>
      numbersNamed(transitions.question, field)
        .flatMap((number) => [number - 1, number, number + 1])
        .filter((number) => number <= last);
    this.notable = { term: around("term", bounds.maxTerm), version: around("version", bounds.maxVersion) };
    this.startJoins = new PairMemo(transitions.memory);
    this.publications = new PairMemo(transitions.memory);
  }

  /** The term or version that the rules let follow another. */
  after(field: keyof Key, number: number): number {
    const known = this.successors[field].get(number);
    if (known !== undefined) return known;
    const next = (field === "term" ? termAfter : versionAfter)(this.transitions.params, number);
    this.successors[field].set(number, next);
    return next;
  }

  /** Whether the configurations that an action names are within the bounds. */
  allows(action: Action): boolean {
    if (action.kind !== "bootstrap" && action.kind !== "clientValue") return true;
    const proper = action.kind === "bootstrap" ? this.transitions.params.initConfs : [];
    return [action.fields.lastAcceptedConfiguration, action.fields.lastCommittedConfiguration].every(
      (voters) => voters === undefined || this.configurations.includes(voters) || proper.includes(voters),
    );
  }

  startJoin(slot: number, term: number): number {
    const known = this.startJoins.get(slot, term);
    if (known !== NONE) return known;
    const candidate = at(idsOf(this.transitions.params.nodes), slot);
    return this.startJoins.add(slot, term, this.transitions.actionId({ kind: "startJoin", candidate, term }));
  }

  clientValue(term: number, version: number, value: number, accepted: number, committed: number): number {
    const { configurations, bounds } = this;
    const key = term * (bounds.maxVersion + 1) + version;
    const content = (value * (configurations.length + 1) + accepted + 1) * (configurations.length + 1) + committed + 1;
    const known = this.publications.get(key, content);
    if (known !== NONE) return known;
    const fields = {
      term,
      version,
      ...(accepted === OWN ? {} : { lastAcceptedConfiguration: at(configurations, accepted) }),
      ...(committed === OWN ? {} : { lastCommittedConfiguration: at(configurations, committed) }),
      value: at(bounds.values, value),
    };
    return this.publications.add(key, content, this.transitions.actionId({ kind: "clientValue", fields }));
  }
}
