import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { Slot } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

const variants = {
  primary: 'border-transparent bg-accent text-on-accent shadow-xs hover:bg-accent/90',
  secondary: 'border-line-strong bg-surface text-ink shadow-xs hover:bg-subtle',
  ghost: 'border-transparent text-muted hover:bg-subtle hover:text-ink',
  danger: 'border-transparent bg-danger text-on-accent shadow-xs hover:bg-danger/90',
};

const sizes = { sm: 'h-7 gap-1.5 px-2 text-xs', md: 'h-8 gap-1.5 px-3 text-sm', icon: 'size-7' };

type ButtonProps = ComponentProps<'button'> & {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  icon?: LucideIcon;
  /** Shows a spinner and ignores clicks, but keeps the keyboard's focus, which `disabled` would drop. */
  isPending?: boolean;
  /** Styles its only child, such as a link, as the button. */
  asChild?: boolean;
};

export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  isPending = false,
  asChild = false,
  className,
  children,
  onClick,
  ...props
}: ButtonProps): ReactNode {
  const Root = asChild ? Slot.Root : 'button';
  return (
    <Root
      type={asChild ? undefined : 'button'}
      aria-disabled={isPending || undefined}
      onClick={isPending ? (event) => event.preventDefault() : onClick}
      className={clsx(
        'inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md border font-medium',
        'disabled:pointer-events-none disabled:opacity-50',
        variants[variant],
        sizes[size],
        className,
      )}
      {...props}
    >
      {isPending ? <LoaderCircle className="motion-safe:animate-spin" /> : Icon && <Icon />}
      <Slot.Slottable>{children}</Slot.Slottable>
    </Root>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button variant="ghost" size="icon" aria-label={label} title={label} {...props} />;
}
