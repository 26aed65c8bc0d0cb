import type { PortView } from '@/lib/model/contract/port-view';

/** Where a port's partner is: its host, or for a local port its folder. */
export function placeOf({ host, settings }: PortView): string {
  return host || String(settings.sendPath || settings.receivePath || '');
}
