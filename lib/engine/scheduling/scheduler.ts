import { setImmediate as nextTurn } from 'node:timers/promises';
import { allPortIds, loadPorts, type StoredPort } from '@/db/ports/load';
import type { Change } from '@/lib/model/change';
import type { EngineContext } from '../context';
import type { PortLease } from '../runs/port-lease';
import { readPlanContext, runPort, type Trigger } from '../runs/run-port';
import { checkPausedPort } from './early-check';
import { HoldWatch } from './hold-watch';
import { type PlanContext, planFor, sendDuringReceive } from './plan';
import { WakeTimers } from './wake-timers';

const portsPerSlice = 100;
/** After a fault of our own, so that it cannot repeat in a tight loop. */
const faultRestMs = 10_000;
/** A receive that takes longer than this lets sends run beside it, and looks for them this often. */
const longReceiveMs = 1000;

type Busy = { lease: PortLease | null; done: Promise<void>; startedAt: number };

/** Sleeps until a port is due or has changed, and then runs it. Ports run side by side, so none holds up another. */
export class Scheduler {
  readonly #toPlan = new Set<string>();
  readonly #busy = new Map<string, Busy>();
  /** Sends that began during a receive, which they may outlast. */
  readonly #sending = new Map<string, Busy>();
  readonly #checking = new Map<string, Promise<void>>();
  readonly #lastCheckAt = new Map<string, number>();
  readonly #restingUntil = new Map<string, number>();
  readonly #timers: WakeTimers;
  readonly #holds: HoldWatch;
  #isAllStale = false;
  #planning: Promise<void> | null = null;
  #graceMs: number | null = null;

  constructor(private readonly context: EngineContext) {
    this.#timers = new WakeTimers(context.store.clock, (portIds) => this.#plan(portIds));
    this.#holds = new HoldWatch(context);
  }

  notice({ topics, ports }: Change): void {
    if (ports === 'all' || topics.includes('settings') || topics.includes('instances')) this.planAll();
    else if (topics.includes('ports')) this.#plan(ports);
    // A busy port is planned again when its run ends.
    else if (topics.includes('files') || topics.includes('runs')) this.#plan(ports.filter((id) => !this.#busy.has(id)));
  }

  planAll(): void {
    this.#isAllStale = true;
    this.#timers.clear();
    this.#plan([...this.#busy.keys(), ...this.#sending.keys()]);
  }

  /** The times kept here were by the clock as it stood before. */
  planAfterJump(): void {
    this.#lastCheckAt.clear();
    this.#restingUntil.clear();
    this.planAll();
  }

  /** Resolves when nothing is running or due. */
  async idle(): Promise<void> {
    for (;;) {
      await this.#holds.idle();
      const work = [this.#planning ?? [], ...this.#checking.values(), ...this.#runs.map(({ done }) => done)].flat();
      if (work.length === 0) return;
      await Promise.all(work);
    }
  }

  get #runs(): Busy[] {
    return [...this.#busy.values(), ...this.#sending.values()];
  }

  /** No further file starts, and those in flight get the grace period. */
  stopRuns(graceMs: number): void {
    for (const { lease } of this.#runs) lease?.stop(graceMs);
  }

  stop(graceMs: number): Promise<void> {
    this.#graceMs = graceMs;
    this.#checking.clear();
    this.stopRuns(graceMs);
    return this.idle().finally(() => {
      this.#timers.clear();
      this.#holds.clear();
    });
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
      await this.#planSlice().catch(this.context.onFault);
    } while (this.#hasPlanningToDo);
    this.#planning = null;
  }

  async #planSlice(): Promise<void> {
    const { store, storeRetry, runId } = this.context;
    if (this.#isAllStale) {
      this.#isAllStale = false;
      for (const id of await storeRetry.run(() => allPortIds(store.read))) this.#toPlan.add(id);
    }
    const ids: string[] = [];
    for (const id of this.#toPlan) {
      this.#toPlan.delete(id);
      if (ids.push(id) === portsPerSlice) break;
    }
    // Taken before the read, so that a run which starts during it is not compared with older data.
    const leases = ids.map((id) => [this.#busy.get(id)?.lease, this.#sending.get(id)?.lease]);
    const ports = new Map((await storeRetry.run(() => loadPorts(store.read, ids))).map((port) => [port.id, port]));
    const planContext = await storeRetry.run(() => readPlanContext(store.read, runId(), store.clock.now()));
    for (const [index, id] of ids.entries()) {
      const port = ports.get(id);
      for (const lease of leases[index] ?? []) lease?.review(port);
      if (!port) this.#forget(id);
      else if (planContext && this.#graceMs === null) this.#act(port, planContext);
    }
  }

  #act(port: StoredPort, planContext: PlanContext): void {
    const { id } = port;
    this.#holds.watch(port, planContext.now);
    if (this.#sending.has(id)) return;
    const busy = this.#busy.get(id);
    if (busy) this.#actWhileBusy(port, planContext, busy);
    else this.#actWhileFree(port, planContext);
  }

  /** A busy port's own commits are too many to plan on, so during a receive it is looked at by the clock. */
  #actWhileBusy(port: StoredPort, planContext: PlanContext, { lease, startedAt }: Busy): void {
    if (!lease || !port.canSend || port.state.running !== 'receive') return;
    const { id } = port;
    const { now } = planContext;
    const mayStartAt = Math.max(startedAt + longReceiveMs, this.#restingUntil.get(id) ?? 0);
    if (mayStartAt <= now && !lease.isStopping && sendDuringReceive(port, planContext, lease.allowedSends))
      this.#startRun(id, { kind: 'during-receive', receiver: lease });
    else this.#timers.set(id, mayStartAt > now ? mayStartAt : now + longReceiveMs);
  }

  #actWhileFree(port: StoredPort, planContext: PlanContext): void {
    const { id } = port;
    const plan = planFor(port, planContext, this.#lastCheckAt.get(id));
    const restingUntil = this.#restingUntil.get(id) ?? 0;
    this.#timers.set(id, null);
    if (plan.kind === 'wait') this.#timers.set(id, plan.until);
    else if (plan.kind !== 'manual' && restingUntil > planContext.now) this.#timers.set(id, restingUntil);
    else if (plan.kind === 'check') this.#check(port, planContext.now);
    else this.#startRun(id, { kind: 'due' });
  }

  #startRun(portId: string, trigger: Trigger): void {
    const runs = trigger.kind === 'during-receive' ? this.#sending : this.#busy;
    const onBegun = (lease: PortLease): void => {
      busy.lease = lease;
      if (this.#graceMs !== null) lease.stop(this.#graceMs);
      // A save can have come between the claim and now.
      this.#plan([portId]);
    };
    const done = runPort(this.context, portId, trigger, onBegun)
      .catch((error) => {
        this.#restingUntil.set(portId, this.context.store.clock.now() + faultRestMs);
        this.context.onFault(error);
      })
      .finally(() => {
        runs.delete(portId);
        this.#plan([portId]);
      });
    const busy: Busy = { lease: null, done, startedAt: this.context.store.clock.now() };
    runs.set(portId, busy);
  }

  #check(port: StoredPort, now: number): void {
    const { id } = port;
    if (this.#checking.has(id)) return;
    this.#lastCheckAt.set(id, now);
    const check = checkPausedPort(this.context, port)
      .then((hasPassed) => {
        if (hasPassed && this.#graceMs === null && !this.#busy.has(id)) this.#startRun(id, { kind: 'early' });
      }, this.context.onFault)
      .finally(() => {
        this.#checking.delete(id);
        this.#plan([id]);
      });
    this.#checking.set(id, check);
  }

  #forget(portId: string): void {
    this.#timers.set(portId, null);
    this.#lastCheckAt.delete(portId);
    this.#restingUntil.delete(portId);
    this.context.sources.forget(portId);
  }
}
