'use client';

import { clsx } from 'clsx';
import { type FormEvent, type ReactNode, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { bottomBar } from '@/components/ui/bottom-bar';
import { Notice } from '@/components/ui/notice';
import { useFieldWords } from './use-field-words';
import { type PortForm, PortFormContext } from './use-port-form';

type FormFrameProps = {
  form: PortForm;
  /** Matches the paths that have a field in this form. An error at any other is listed above the buttons. */
  shownPaths: RegExp;
  onSubmit(): void;
  /** Stands in for the notice of a refusal. */
  notice?: ReactNode;
  footer: ReactNode;
  children: ReactNode;
};

/** A port form's sections, above a bar of buttons that stays in view. */
export function FormFrame({ form, shownPaths, onSubmit, notice, footer, children }: FormFrameProps): ReactNode {
  const t = useTranslations('ports.form');
  const words = useFieldWords();
  const element = useRef<HTMLFormElement>(null);
  const { failure } = form;
  const faults = Object.entries(failure?.fields ?? {}).filter(([path]) => form.errorOf(path));
  const isCorrected = failure?.fields !== undefined && faults.length === 0;

  useEffect(() => {
    const faulty = failure && element.current?.querySelector<HTMLElement>('[aria-invalid]');
    faulty?.closest('details')?.setAttribute('open', '');
    faulty?.focus({ preventScroll: true });
    faulty?.scrollIntoView({ block: 'center' });
  }, [failure]);

  function submit(event: FormEvent): void {
    event.preventDefault();
    onSubmit();
  }

  return (
    <PortFormContext value={form}>
      <form
        ref={element}
        noValidate
        onSubmit={submit}
        className="rounded-lg border bg-surface shadow-xs **:scroll-mb-28"
      >
        {children}
        <div className={`${bottomBar} -mt-px space-y-2.5 rounded-b-lg bg-surface py-2.5`}>
          {notice ||
            (failure && !isCorrected && (
              <Notice tone="danger" role="alert">
                {faults.length > 0 ? t('checkFields', { count: faults.length }) : failure.message}
                {faults
                  .filter(([path]) => !shownPaths.test(path))
                  .map(([path, message]) => (
                    <p key={path}>
                      <strong className="font-medium">{words.label(path)}</strong> {message}
                    </p>
                  ))}
              </Notice>
            ))}
          <div
            className={clsx(
              'flex flex-wrap items-center justify-end gap-2 max-sm:*:not-[p]:px-2',
              notice && 'max-sm:hidden',
            )}
          >
            {footer}
          </div>
        </div>
      </form>
    </PortFormContext>
  );
}
