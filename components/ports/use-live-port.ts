import { useRead } from '@/components/data/use-read';
import type { PortView } from '@/lib/model/contract/port-view';

/** A row that stays only because its dialog is open gets no more updates from its list, so it reads for itself. */
export function useLivePort(port: PortView, isListed: boolean): PortView {
  const own = useRead('getPort', { id: port.id }, { enabled: !isListed }).data;
  return (!isListed && own) || port;
}
