import { useEffect } from 'react';
import { useTranslations } from 'use-intl';

const guards = new Set<{ question: string }>();

export const hasUnsavedEdits = (): boolean => guards.size > 0;

/** Asks first if any form has unsaved edits. Call it before leaving by code; links and the browser are covered. */
export function mayLeave(): boolean {
  const [guard] = guards;
  return !guard || confirm(guard.question);
}

function onClick(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link || link.target || link.hasAttribute('download') || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (link.pathname === location.pathname || mayLeave()) return;
  event.preventDefault();
  event.stopPropagation();
}

function onUnload(event: Event): void {
  event.preventDefault();
}

/** Back and forward within the console unload nothing, so only the Navigation API can stop them. */
function onNavigate(event: Event): void {
  const { navigationType, destination } = event as Event & {
    navigationType: string;
    destination: { sameDocument: boolean };
  };
  if (navigationType === 'traverse' && destination.sameDocument && event.cancelable && !mayLeave()) {
    event.preventDefault();
  }
}

export function useUnsavedGuard(isEdited: boolean): void {
  const question = useTranslations('common')('leaveUnsaved');
  useEffect(() => {
    if (!isEdited) return;
    const { navigation } = window as { navigation?: EventTarget };
    const guard = { question };
    guards.add(guard);
    document.addEventListener('click', onClick, true);
    window.addEventListener('beforeunload', onUnload);
    navigation?.addEventListener('navigate', onNavigate);
    return () => {
      guards.delete(guard);
      if (guards.size > 0) return;
      document.removeEventListener('click', onClick, true);
      window.removeEventListener('beforeunload', onUnload);
      navigation?.removeEventListener('navigate', onNavigate);
    };
  }, [isEdited, question]);
}
