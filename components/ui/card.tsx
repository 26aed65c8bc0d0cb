import { clsx } from 'clsx';
import { type ComponentProps, type ReactNode, useId } from 'react';

type CardProps = Omit<ComponentProps<'section'>, 'title'> & {
  /** Makes the card a region of that name. */
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
};

/** Has no padding, so that a table can reach its edges. Put other content in a `CardBody`. */
export function Card({ title, description, actions, className, children, ...props }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx('min-w-0 overflow-clip rounded-lg border bg-surface shadow-xs', className)}
      {...props}
    >
      {title && (
        <div className="flex min-h-12 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2.5 last:border-b-0">
          <div className="min-w-0 flex-1 basis-48">
            <h2 id={titleId} className="font-semibold">
              {title}
            </h2>
            {description && <p className="mt-0.5 text-muted text-xs">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

export function CardBody({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx('p-4', className)} {...props} />;
}

/** The row of filters above a table. */
export function CardToolbar({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx('flex flex-wrap items-center gap-2 border-b px-4 py-3', className)} {...props} />;
}

export function CardFooter({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return (
    <div className={clsx('flex flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5', className)} {...props} />
  );
}
