'use client';

import { createContext, type ReactNode, use, useCallback, useEffect, useRef, useState } from 'react';

/** Holds the lists around the caller still, and answers with the way to let them go. */
const HoldContext = createContext<() => () => void>(() => () => {});

/** For a dialog or a menu, which would close if a live update took its row away. */
export function useHoldRows(): void {
  const hold = use(HoldContext);
  useEffect(() => hold(), [hold]);
}

type SteadyRowsProps<Row> = { rows: Row[]; children(rows: Row[]): ReactNode };

/** A live list that keeps its rows and their order while one of them has something open. Their values stay live. */
export function SteadyRows<Row extends { id: string }>({ rows, children }: SteadyRowsProps<Row>): ReactNode {
  const holdOuter = use(HoldContext);
  const [holds, setHolds] = useState(0);
  const lastShown = useRef(rows);
  const shown = holds > 0 ? lastShown.current.map((row) => rows.find(({ id }) => id === row.id) ?? row) : rows;
  useEffect(() => {
    lastShown.current = shown;
  });

  const hold = useCallback(() => {
    const releaseOuter = holdOuter();
    setHolds((count) => count + 1);
    return () => {
      releaseOuter();
      setHolds((count) => count - 1);
    };
  }, [holdOuter]);
  return <HoldContext value={hold}>{children(shown)}</HoldContext>;
}
