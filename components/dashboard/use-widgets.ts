import { useLayoutEffect, useState } from 'react';

export const widgets = ['backoff', 'ports', 'unsent', 'errors', 'sent', 'failed', 'received', 'history'] as const;
export type Widget = (typeof widgets)[number];

/** It names the hidden ones, so that a widget starts shown. */
const storageKey = 'breakwater-hidden-widgets';

export function useWidgets(): { shown: Widget[]; setShown(widget: Widget, isShown: boolean): void } {
  const [hidden, setHidden] = useState<string[]>([]);
  useLayoutEffect(() => setHidden(localStorage.getItem(storageKey)?.split(',') ?? []), []);
  return {
    shown: widgets.filter((widget) => !hidden.includes(widget)),
    setShown(widget, isShown) {
      const next = widgets.filter((other) => (other === widget ? !isShown : hidden.includes(other)));
      localStorage.setItem(storageKey, next.join(','));
      setHidden(next);
    },
  };
}
