'use client';

import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { IconButton } from './button';
import { useHoldRows } from './steady-rows';

const widths = { sm: 'max-w-md', md: 'max-w-xl', lg: 'max-w-3xl' };

type DialogProps = {
  open: boolean;
  onOpenChange(open: boolean): void;
  title: string;
  description?: ReactNode;
  size?: keyof typeof widths;
  /** A click beside it does not close it. */
  holdsInput?: boolean;
  /** Mounted only while the dialog is open, so a form in it starts afresh. End with a `DialogFooter`. */
  children: ReactNode;
};

/** What had the focus, or for an item of a menu, which is about to go, that menu's button. */
function opener(): Element | null {
  // A dialog that the address opens is also rendered on the server.
  if (typeof document === 'undefined') return null;
  const menuButtonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButtonId ? document.getElementById(menuButtonId) : document.activeElement;
}

function OpenDialog({ onOpenChange, title, description, size = 'md', holdsInput, children }: DialogProps): ReactNode {
  const t = useTranslations('common');
  // Read while rendering, before a field of the dialog can take the focus.
  const [returnTo] = useState(opener);
  useHoldRows();
  return (
    <Primitive.Root open onOpenChange={onOpenChange}>
      {' '}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-scrim p-3 sm:px-6 sm:py-[7vh]">
          <Primitive.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onInteractOutside={(event) => holdsInput && event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (returnTo instanceof HTMLElement) returnTo.focus();
            }}
            className={clsx(
              'relative flex w-full min-w-0 flex-col gap-4 rounded-xl border bg-surface p-4 shadow-2xl outline-none sm:p-5',
              widths[size],
            )}
          >
            <div className="wrap-anywhere space-y-1 pr-8">
              <Primitive.Title className="font-semibold text-base">{title}</Primitive.Title>
              {description && <Primitive.Description className="text-muted">{description}</Primitive.Description>}
            </div>
            {children}
            <Primitive.Close asChild>
              <IconButton label={t('close')} icon={X} className="absolute top-3.5 right-3.5" />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function Dialog(props: DialogProps): ReactNode {
  return props.open && <OpenDialog {...props} />;
}

export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2 pt-1">{children}</div>;
}
