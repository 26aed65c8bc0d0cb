import { useEffect, useState } from 'react';

const settleMs = 250;

/** The value, once typing has paused. It must survive JSON. */
export function useSettled<Value>(value: Value): Value {
  const text = JSON.stringify(value);
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(JSON.parse(text)), settleMs);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
