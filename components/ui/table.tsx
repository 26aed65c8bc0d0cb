import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** `head` holds the `Th`s, and the children are the `Tr`s. A narrow screen scrolls it sideways, by keyboard too. */
export function Table({
  label,
  head,
  className,
  children,
}: {
  label: string;
  head: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus.
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className={clsx('w-full border-collapse text-left', className)}>
        <thead>
          <tr className="bg-canvas">{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Th({ className, ...props }: ComponentProps<'th'>): ReactNode {
  return (
    <th
      scope="col"
      className={clsx('h-8 whitespace-nowrap px-3 font-medium text-muted text-xs first:pl-4 last:pr-4', className)}
      {...props}
    />
  );
}

export function Tr({ className, ...props }: ComponentProps<'tr'>): ReactNode {
  return <tr className={clsx('border-t hover:bg-canvas', className)} {...props} />;
}

export function Td({ className, ...props }: ComponentProps<'td'>): ReactNode {
  return <td className={clsx('px-3 py-2 first:pl-4 last:pr-4', className)} {...props} />;
}

/** Heads a column of buttons, for screen readers only. */
export function ActionsTh({ label }: { label: string }): ReactNode {
  return (
    <Th>
      <span className="sr-only">{label}</span>
    </Th>
  );
}
