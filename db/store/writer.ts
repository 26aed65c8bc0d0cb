import { setTimeout as delay, setImmediate as nextTick } from 'node:timers/promises';
import type { Change, Topic } from '@/lib/model/change';
import type { Clock } from '@/lib/model/clock';
import type { Tx } from './connection';
import type { Driver } from './driver';
import { isTransient, withoutQuery } from './errors';

export type Job<Value> = (tx: Tx) => Promise<Value>;

type QueuedJob = { job: Job<unknown>; resolve(value: unknown): void; reject(error: unknown): void };

/** Event loop ticks to wait for more jobs to share a commit. Idle ticks take microseconds. */
const batchingTicks = 8;
const maxJobsInGroup = 256;
/** A group takes no further job after this, so that pages are answered between groups. */
const groupBudgetMs = 25;
/** How long a locked or unreachable database is waited for before its jobs are refused. */
const retryForMs = 8000;

/** Runs jobs one after another, and commits them in groups. Answers and events come after the commit. */
export class Writer {
  #waiting: QueuedJob[] = [];
  #draining: Promise<void> | null = null;

  constructor(
    private readonly driver: Driver,
    private readonly clock: Clock,
    private readonly instance: string,
    private readonly publish: (change: Change) => void,
  ) {}

  write<Value>(job: Job<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async idle(): Promise<void> {
    while (this.#draining) await this.#draining;
  }

  async #drain(): Promise<void> {
    do {
      for (let turn = 0; turn < batchingTicks; turn++) await nextTick();
      await this.#runGroup(this.#waiting.splice(0, maxJobsInGroup));
    } while (this.#waiting.length > 0);
    this.#draining = null;
  }

  async #runGroup(group: QueuedJob[]): Promise<void> {
    const giveUpAt = performance.now() + retryForMs;
    for (let waitMs = 2; ; waitMs = Math.min(waitMs * 2, 200)) {
      try {
        return await this.#commit(group);
      } catch (thrown) {
        const error = withoutQuery(thrown);
        await this.driver.rollback();
        const isUnavailable = isTransient(error) && error.kind === 'unavailable';
        if (isUnavailable && performance.now() < giveUpAt) await delay(waitMs);
        else return this.#fail(group, error, isUnavailable);
      }
    }
  }

  async #fail(group: QueuedJob[], error: unknown, failsEveryJob: boolean): Promise<void> {
    for (const waiting of group) {
      if (failsEveryJob || group.length === 1) waiting.reject(error);
      else await this.#runGroup([waiting]);
    }
  }

  async #commit(group: QueuedJob[]): Promise<void> {
    const topics = new Set<Topic>();
    const ports = new Set<string>();
    const effects: (() => void)[] = [];
    await this.driver.begin();
    const tx: Tx = {
      ...this.driver.writer,
      now: this.clock.now(),
      instance: this.instance,
      touch(topic, portId) {
        topics.add(topic);
        if (portId !== undefined) ports.add(portId);
      },
      execute: this.driver.execute,
      afterCommit: (effect) => effects.push(effect),
    };
    const closeAt = performance.now() + groupBudgetMs;
    const values: unknown[] = [];
    for (const { job } of group) {
      values.push(await job(tx));
      if (performance.now() > closeAt) this.#waiting = group.splice(values.length).concat(this.#waiting);
    }
    const change = topics.size > 0 ? { topics: [...topics], ports: [...ports] } : null;
    await this.driver.commit(change);
    // Outside this call, so that a listener's error cannot make a committed group run again.
    for (const effect of effects) queueMicrotask(effect);
    if (change) queueMicrotask(() => this.publish(change));
    for (const [index, { resolve }] of group.entries()) resolve(values[index]);
  }
}
