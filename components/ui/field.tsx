'use client';

import { clsx } from 'clsx';
import { CircleAlert } from 'lucide-react';
import { createContext, type ReactNode, use, useId } from 'react';

type ControlProps = { id?: string; 'aria-describedby'?: string; 'aria-invalid'?: true };

const ControlContext = createContext<ControlProps>({});

/** What ties a control to the label, hint and error of the field around it. */
export function useFieldControl(): ControlProps {
  return use(ControlContext);
}

/** For a field's second control, which needs its own `aria-label`. */
export function OutsideField({ children }: { children: ReactNode }): ReactNode {
  return <ControlContext value={{}}>{children}</ControlContext>;
}

type FieldProps = {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  /** Puts the control before its label, as for a switch or a checkbox. */
  inline?: boolean;
  className?: string;
  children: ReactNode;
};

export function Field({ label, hint, error, inline = false, className, children }: FieldProps): ReactNode {
  const id = useId();
  const describedBy = clsx(error && `${id}-error`, hint && `${id}-hint`) || undefined;
  const control = (
    <ControlContext value={{ id, 'aria-describedby': describedBy, 'aria-invalid': error ? true : undefined }}>
      {children}
    </ControlContext>
  );
  const words = (
    <div className={clsx('flex min-w-0 flex-col', inline ? 'gap-0.5' : ['gap-1.5', className])}>
      <label htmlFor={id} className="w-fit font-medium">
        {label}
      </label>
      {!inline && control}
      {error && (
        <p id={`${id}-error`} role="alert" className="flex gap-1 text-danger text-xs">
          <CircleAlert className="mt-px size-3.5" />
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
  if (!inline) return words;
  return (
    <div className={clsx('flex gap-2.5', className)}>
      <div className="flex h-5 items-center">{control}</div>
      {words}
    </div>
  );
}
