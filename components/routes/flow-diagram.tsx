'use client';

import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import type { FlowLink, FlowPort } from '@/lib/model/contract/routes';
import { type FlowGroup, isStalled, troubleOf } from './flow-groups';
import { FlowNode } from './flow-node';
import { useRouteWords } from './use-route-words';

type End = 'from' | 'to';

/** Each port has a row of this height, so the lines are drawn without measuring the page. */
const rowPixels = 64;
const portsAtFirst = 6;
const portsPerClick = 25;

/** The ports of one side that are drawn. The others share the last row. */
function useColumn(ports: FlowPort[]) {
  const [most, setMost] = useState(portsAtFirst);
  const shown = ports.slice(0, ports.length === most + 1 ? most + 1 : most);
  const rest = ports.slice(shown.length);
  const rows = new Map(shown.map(({ id }, row) => [id, row]));
  return {
    shown,
    rest,
    height: shown.length + Number(rest.length > 0),
    rowOf: (id: string): number => rows.get(id) ?? shown.length,
    showMore: () => setMost(most + portsPerClick),
  };
}

export function FlowDiagram({ group }: { group: FlowGroup }): ReactNode {
  const t = useTranslations('routes');
  const routeWords = useRouteWords();
  const columns = { from: useColumn(group.sources), to: useColumn(group.destinations) };
  const [pointed, setPointed] = useState<{ end: End; id: string } | null>(null);
  const isPointedAt = (link: FlowLink): boolean => !pointed || link[pointed.end] === pointed.id;
  const stalledIds = new Set(group.destinations.filter(isStalled).map(({ id }) => id));

  // A long column stays at the top, or the short one would be centred out of sight.
  const height = Math.max(columns.from.height, columns.to.height);
  const topOf = (end: End): number => Math.max(0, Math.min(height, portsAtFirst + 1) - columns[end].height) / 2;
  const yOf = (link: FlowLink, end: End): number => (topOf(end) + columns[end].rowOf(link[end]) + 0.5) * rowPixels;

  const lines = new Map<string, { isStalled: boolean; isLit: boolean }>();
  for (const link of group.links) {
    const path = `M0 ${yOf(link, 'from')} C50 ${yOf(link, 'from')} 50 ${yOf(link, 'to')} 100 ${yOf(link, 'to')}`;
    const line = lines.get(path);
    lines.set(path, { isStalled: line?.isStalled || stalledIds.has(link.to), isLit: line?.isLit || isPointedAt(link) });
  }

  /** Which files a destination gets: from its one source, or from the one that is pointed at. */
  function captionOf(id: string): string {
    const links = group.links.filter((link) => link.to === id);
    const link =
      links.length === 1 ? links[0] : links.find(({ from }) => pointed?.end === 'from' && from === pointed.id);
    if (!link) return t('map.fromPorts', { count: links.length });
    const hasRoutes = group.links.some(({ from, routes }) => from === link.from && routes.length > 0);
    const fallback = link.isFallback ? [t(hasRoutes ? 'conditions.rest' : 'conditions.all')] : [];
    return [...link.routes.map(routeWords), ...fallback].join('; ');
  }

  function column(end: End): ReactNode {
    const { shown, rest, showMore } = columns[end];
    const trouble = rest.filter((port) => troubleOf(port) > 0).length;
    return (
      <ul
        aria-label={t(end === 'from' ? 'map.sources' : 'map.destinations')}
        style={{ paddingTop: topOf(end) * rowPixels, gridAutoRows: rowPixels }}
        className="grid min-w-0 grid-cols-1 content-start items-center"
      >
        {shown.map((port) => (
          <FlowNode
            key={port.id}
            port={port}
            caption={end === 'to' ? captionOf(port.id) : undefined}
            isDimmed={pointed !== null && !group.links.some((link) => link[end] === port.id && isPointedAt(link))}
            onPoint={(isOn) => setPointed(isOn ? { end, id: port.id } : null)}
          />
        ))}
        {rest.length > 0 && (
          <li>
            <Button className="h-10 w-full border-dashed" onClick={showMore}>
              {t(trouble > 0 ? 'map.moreInTrouble' : 'map.more', { count: rest.length, trouble })}
            </Button>
          </li>
        )}
      </ul>
    );
  }

  return (
    <div className="grid min-w-xl grid-cols-[minmax(0,4fr)_minmax(3rem,2fr)_minmax(0,5fr)] px-4 py-2">
      {column('from')}
      <svg
        aria-hidden="true"
        height={height * rowPixels}
        viewBox={`0 0 100 ${height * rowPixels}`}
        preserveAspectRatio="none"
        className="w-full fill-none"
      >
        {[...lines].map(([path, line]) => (
          <path
            key={path}
            d={path}
            vectorEffect="non-scaling-stroke"
            strokeWidth={1.5}
            strokeDasharray={line.isStalled ? '5 4' : undefined}
            className={clsx(line.isStalled ? 'stroke-danger' : 'stroke-accent/60', !line.isLit && 'opacity-15')}
          />
        ))}
      </svg>
      {column('to')}
    </div>
  );
}
