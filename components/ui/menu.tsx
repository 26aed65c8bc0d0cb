'use client';

import { clsx } from 'clsx';
import { Check, Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Slot } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { IconButton } from './button';
import { useHoldRows } from './steady-rows';

const itemClasses =
  'flex min-h-8 cursor-pointer select-none items-center gap-2 rounded-md px-2 outline-none data-disabled:pointer-events-none data-highlighted:bg-subtle data-disabled:opacity-50';

/** Opens from a button of your own, or else from three dots with that label. */
type MenuProps = ({ trigger: ReactNode } | { label: string }) & { children: ReactNode };

/** Mounted only while the menu is open. */
function Items({ children }: { children: ReactNode }): ReactNode {
  useHoldRows();
  return children;
}

export function Menu(props: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {'trigger' in props ? props.trigger : <IconButton label={props.label} icon={Ellipsis} />}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 min-w-44 max-w-80 rounded-lg border bg-surface p-1 shadow-lg outline-none"
        >
          <Items>{props.children}</Items>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

type MenuItemProps = ComponentProps<typeof DropdownMenu.Item> & { icon?: LucideIcon; isDanger?: boolean };

export function MenuItem({ icon: Icon, isDanger = false, children, ...props }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className={clsx(itemClasses, isDanger && 'text-danger')} {...props}>
      {Icon && <Icon className={clsx(!isDanger && 'text-muted')} />}
      <Slot.Slottable>{children}</Slot.Slottable>
    </DropdownMenu.Item>
  );
}

function Ticked({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <span className="w-4">
        <DropdownMenu.ItemIndicator>
          <Check className="text-accent" />
        </DropdownMenu.ItemIndicator>
      </span>
      {children}
    </>
  );
}

/** Leaves the menu open, so that several can be ticked. */
export function MenuCheckbox({ children, ...props }: ComponentProps<typeof DropdownMenu.CheckboxItem>): ReactNode {
  return (
    <DropdownMenu.CheckboxItem className={itemClasses} onSelect={(event) => event.preventDefault()} {...props}>
      <Ticked>{children}</Ticked>
    </DropdownMenu.CheckboxItem>
  );
}

type MenuChoicesProps<Value> = {
  value: Value;
  choices: { value: Value; label: string }[];
  onChange(value: Value): void;
};

export function MenuChoices<Value extends string>({ value, choices, onChange }: MenuChoicesProps<Value>): ReactNode {
  return (
    <DropdownMenu.RadioGroup value={value} onValueChange={(next) => onChange(next as Value)}>
      {choices.map((choice) => (
        <DropdownMenu.RadioItem key={choice.value} value={choice.value} className={itemClasses}>
          <Ticked>{choice.label}</Ticked>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}
