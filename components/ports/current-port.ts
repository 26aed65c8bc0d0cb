import { createContext, use } from 'react';
import type { PortView } from '@/lib/model/contract/port-view';

export const CurrentPortContext = createContext<PortView | null>(null);

/** The port whose tab is shown, kept up to date. */
export function useCurrentPort(): PortView {
  const port = use(CurrentPortContext);
  if (!port) throw new Error('Only the tabs of a port have a current port.');
  return port;
}
