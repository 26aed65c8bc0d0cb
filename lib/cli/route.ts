import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import type { OutputOf } from '@/lib/model/contract';
import type { FlowLink } from '@/lib/model/contract/routes';
import { headBytes } from '@/lib/model/routes';
import { callRemotely, portFailureStatus, portPath } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable } from './print';

function conditionsOf({ routes, isFallback }: FlowLink): string {
  const texts = routes.map(({ mask, contains }) =>
    [mask ?? '*', contains && `with "${contains}"`].filter(Boolean).join(' '),
  );
  return [...texts, ...(isFallback ? ['the rest'] : [])].join('; ');
}

export async function printMap(search: string | undefined, flags: RemoteFlags): Promise<void> {
  const flow = await callRemotely<'getFlow'>(flags, '/flow', { method: 'GET', query: { search: search ?? '' } });
  if (flags.json) return printJson(flow);
  if (flow.links.length === 0) return console.log('No route or forward was found.');
  const statuses = new Map(flow.ports.map(({ id, status }) => [id, status]));
  const rows = flow.links.map((link) => {
    const status = statuses.get(link.to);
    return [link.from, conditionsOf(link), link.to, status?.condition.kind ?? '', status?.files.unsent ?? ''];
  });
  printTable(['FROM', 'FILES', 'TO', 'STATUS', 'UNSENT'], rows);
  if (flow.isCut) console.log('There are more. Give a part of a port’s ID to search for.');
}

type Preview = OutputOf<'previewRoutes'>['files'][number];

function rowsOf({ name, folder, route, copies, unrouted }: Preview): (string | number)[][] {
  const start = [folder ? `${folder}/${name}` : name, route === null ? '-' : route + 1];
  if (copies.length === 0) return [[...start, unrouted ? '(unrouted)' : '(stays)', '']];
  return copies.map((copy) => [...start, copy.portId, copy.name ?? '']);
}

export async function previewRoutes(
  portId: string,
  paths: string[],
  flags: RemoteFlags & { folder?: string },
): Promise<void> {
  async function ask(input: object): Promise<Preview[]> {
    const request = { method: 'POST', body: JSON.stringify(input) } as const;
    return (await callRemotely<'previewRoutes'>(flags, `${portPath(portId)}/route-preview`, request)).files;
  }

  const files = paths.length === 0 ? await ask({}) : [];
  for (const path of paths) {
    const start = await text(createReadStream(path, { end: headBytes - 1 }));
    files.push(...(await ask({ samples: [{ name: basename(path), folder: flags.folder, text: start }] })));
  }
  if (flags.json) printJson(files);
  else if (files.length === 0) console.log('The port has received nothing yet. Name a file to try.');
  else printTable(['FILE', 'ROUTE', 'TO', 'NAME THERE'], files.flatMap(rowsOf));
}

export async function routeAgain(portId: string, flags: RemoteFlags): Promise<void> {
  const request = { method: 'POST', body: '{}', mayTakeLong: true } as const;
  const counts = await callRemotely<'routeFiles'>(flags, `${portPath(portId)}/files/route`, request);
  if (counts.unrouted > 0) process.exitCode = portFailureStatus;
  if (flags.json) printJson(counts);
  else console.log(`${counts.routed} routed, ${counts.unrouted} still unrouted.`);
}
