import type { Metadata } from 'next';
import { titled } from '@/app/page-title';
import type { ports } from '@/lib/i18n/en/ports';

export type PortRoute = { params: Promise<{ id: string }> };

export async function portIdOf({ params }: PortRoute): Promise<string> {
  return decodeURIComponent((await params).id);
}

export function titledTab(tab: keyof typeof ports.tabs): (route: PortRoute) => Promise<Metadata> {
  return async (route) => {
    const id = await portIdOf(route);
    return titled((messages) => `${id} · ${messages.ports.tabs[tab]}`)();
  };
}
