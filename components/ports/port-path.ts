export const portTabs = ['settings', 'automation', 'transactions', 'history'] as const;
export type PortTab = (typeof portTabs)[number];

export function portPath(id: string, tab: PortTab = 'transactions'): string {
  return `/ports/${encodeURIComponent(id)}/${tab}`;
}
