'use client';

import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { Button } from './button';
import { useIsHydrated } from './use-is-hydrated';

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & {
  /** `text` gives what the control of that name holds. */
  onSubmit(text: (name: string) => string, form: HTMLFormElement): Promise<unknown>;
};

/** Leaves the checking to the server, keeps what was typed, and moves the focus to the first field in error. */
export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  // State, so that the effect runs once the errors have been drawn.
  const [answered, setAnswered] = useState<{ form: HTMLFormElement }>();
  useEffect(() => answered?.form.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [answered]);
  return (
    <form
      noValidate
      onSubmit={async (event) => {
        event.preventDefault();
        const form = event.currentTarget;
        // A half-typed date reads as empty, so the server could not tell that anything was typed.
        const halfTyped = [...form.querySelectorAll('input')].find(({ validity }) => validity.badInput);
        if (halfTyped) return void halfTyped.reportValidity();
        const data = new FormData(form);
        await onSubmit((name) => String(data.get(name) ?? ''), form);
        setAnswered({ form });
      }}
      {...props}
    />
  );
}

/** Disabled until scripts run, since the browser's own submit would put a password in the address. */
export function SubmitButton(props: ComponentProps<typeof Button>): ReactNode {
  const isReady = useIsHydrated();
  return <Button type="submit" variant="primary" disabled={!isReady} {...props} />;
}
