import type { Direction } from './port';
import { definitionOf, type PortType } from './port-types';

/** The ways in which a port can move files, whether it fetches them or partners bring them. */
export function deadlineDirectionsOf(port: { type: PortType; canSend: boolean; canReceive: boolean }): Direction[] {
  const can = { receive: port.canReceive || definitionOf(port.type).acceptsIncoming, send: port.canSend };
  return (['receive', 'send'] as const).filter((direction) => can[direction]);
}
