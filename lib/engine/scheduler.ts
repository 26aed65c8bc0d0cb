import { setImmediate as nextTurn } from 'node:timers/promises';
import { allPortIds, loadPorts, type StoredPort } from '@/db/ports/load';
import type { Change } from '@/lib/model/change';
import { Alarms } from './alarms';
import { checkPausedPort } from './early-check';
import { type Outlook, planFor } from './plan';
import { outlookOf, takeTurn } from './take-turn';
import type { Turn } from './turn';
import type { Workshop } from './workshop';

const portsPerSlice = 100;
/** After a fault of our own, so that it cannot repeat in a tight loop. */
const faultRestMs = 10_000;

type Busy = { turn: Turn | null; done: Promise<void> };

/** Sleeps until a port is due or has changed, and then starts its turn. Turns run side by side, so none holds up another. */
export class Scheduler {
  readonly #toPlan = new Set<string>();
  readonly #busy = new Map<string, Busy>();
  readonly #checking = new Map<string, Promise<void>>();
  readonly #lastCheckAt = new Map<string, number>();
  readonly #restingUntil = new Map<string, number>();
  readonly #alarms: Alarms;
  #isAllStale = false;
  #planning: Promise<void> | null = null;
  #graceMs: number | null = null;

  constructor(private readonly workshop: Workshop) {
    this.#alarms = new Alarms(workshop.store.clock, (portIds) => this.#plan(portIds));
  }

  notice({ topics, ports }: Change): void {
    if (ports === 'all' || topics.includes('settings') || topics.includes('instances')) this.planAll();
    else if (topics.includes('ports')) this.#plan(ports);
    // A busy port is planned again when its turn ends.
    else if (topics.includes('files') || topics.includes('runs')) this.#plan(ports.filter((id) => !this.#busy.has(id)));
  }

  planAll(): void {
    this.#isAllStale = true;
    this.#alarms.clear();
    this.#plan([...this.#busy.keys()]);
  }

  /** The times kept here were by the clock as it stood before. */
  planAfterJump(): void {
    this.#lastCheckAt.clear();
    this.#restingUntil.clear();
    this.planAll();
  }

  /** Resolves when nothing is running or due. */
  async idle(): Promise<void> {
    while (this.#planning || this.#busy.size > 0 || this.#checking.size > 0) {
      await Promise.all([
        this.#planning,
        ...this.#checking.values(),
        ...[...this.#busy.values()].map(({ done }) => done),
      ]);
    }
  }

  /** No further file starts, and those in flight get the grace period. */
  stopTurns(graceMs: number): void {
    for (const { turn } of this.#busy.values()) turn?.stop(graceMs);
  }

  stop(graceMs: number): Promise<void> {
    this.#graceMs = graceMs;
    this.#checking.clear();
    this.stopTurns(graceMs);
    return this.idle().finally(() => this.#alarms.clear());
  }

  #plan(portIds: string[]): void {
    if (this.#graceMs !== null) return;
    for (const id of portIds) this.#toPlan.add(id);
    if (this.#hasPlanningToDo) this.#planning ??= this.#planUntilDone();
  }

  get #hasPlanningToDo(): boolean {
    return this.#graceMs === null && (this.#isAllStale || this.#toPlan.size > 0);
  }

  async #planUntilDone(): Promise<void> {
    do {
      await nextTurn();
      await this.#planSlice().catch(this.workshop.onFault);
    } while (this.#hasPlanningToDo);
    this.#planning = null;
  }

  async #planSlice(): Promise<void> {
    const { store, patience, runId } = this.workshop;
    if (this.#isAllStale) {
      this.#isAllStale = false;
      for (const id of await patience.with(() => allPortIds(store.read))) this.#toPlan.add(id);
    }
    const ids: string[] = [];
    for (const id of this.#toPlan) {
      this.#toPlan.delete(id);
      if (ids.push(id) === portsPerSlice) break;
    }
    // Only a turn that began before the read can be held against what it finds.
    const turns = ids.map((id) => this.#busy.get(id)?.turn);
    const ports = new Map((await patience.with(() => loadPorts(store.read, ids))).map((port) => [port.id, port]));
    const outlook = await patience.with(() => outlookOf(store.read, runId(), store.clock.now()));
    for (const [index, id] of ids.entries()) {
      const port = ports.get(id);
      turns[index]?.review(port);
      if (!port) this.#forget(id);
      else if (outlook && this.#graceMs === null && !this.#busy.has(id)) this.#act(port, outlook);
    }
  }

  #act(port: StoredPort, outlook: Outlook): void {
    const { id } = port;
    const plan = planFor(port, outlook, this.#lastCheckAt.get(id));
    const restingUntil = this.#restingUntil.get(id) ?? 0;
    this.#alarms.set(id, null);
    if (plan.kind === 'wait') this.#alarms.set(id, plan.until);
    else if (plan.kind !== 'manual' && restingUntil > outlook.now) this.#alarms.set(id, restingUntil);
    else if (plan.kind === 'check') this.#check(port, outlook.now);
    else this.#startTurn(id, false);
  }

  #startTurn(portId: string, mayResumeEarly: boolean): void {
    const onBegun = (turn: Turn): void => {
      busy.turn = turn;
      if (this.#graceMs !== null) turn.stop(this.#graceMs);
      // A save can have come between the claim and now.
      this.#plan([portId]);
    };
    const done = takeTurn(this.workshop, portId, mayResumeEarly, onBegun)
      .catch((error) => {
        this.#restingUntil.set(portId, this.workshop.store.clock.now() + faultRestMs);
        this.workshop.onFault(error);
      })
      .finally(() => {
        this.#busy.delete(portId);
        this.#plan([portId]);
      });
    const busy: Busy = { turn: null, done };
    this.#busy.set(portId, busy);
  }

  #check(port: StoredPort, now: number): void {
    const { id } = port;
    if (this.#checking.has(id)) return;
    this.#lastCheckAt.set(id, now);
    const check = checkPausedPort(this.workshop, port)
      .then((hasPassed) => {
        if (hasPassed && this.#graceMs === null && !this.#busy.has(id)) this.#startTurn(id, true);
      }, this.workshop.onFault)
      .finally(() => {
        this.#checking.delete(id);
        this.#plan([id]);
      });
    this.#checking.set(id, check);
  }

  #forget(portId: string): void {
    this.#alarms.set(portId, null);
    this.#lastCheckAt.delete(portId);
    this.#restingUntil.delete(portId);
    this.workshop.settling.forgetPort(portId);
  }
}
