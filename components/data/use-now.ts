import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let serverAheadMs = 0;
let ticker: ReturnType<typeof setInterval> | undefined;

export function setServerTime(serverMs: number, seenAtMs: number): void {
  serverAheadMs = serverMs - seenAtMs;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  ticker ??= setInterval(() => {
    for (const notify of listeners) notify();
  }, 1000);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(ticker);
    ticker = undefined;
  };
}

/** The server's time in milliseconds, so that a wrong clock on the viewer's computer spoils no countdown. */
export function useNow(stepMs = 1000): number {
  return useSyncExternalStore(
    subscribe,
    () => Math.floor((Date.now() + serverAheadMs) / stepMs) * stepMs,
    () => 0,
  );
}
