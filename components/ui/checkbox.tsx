'use client';

import { Check, Minus } from 'lucide-react';
import { Checkbox as Primitive } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field';

export function Checkbox(props: ComponentProps<typeof Primitive.Root>): ReactNode {
  return (
    <Primitive.Root
      {...useFieldControl()}
      className="relative flex size-4 shrink-0 items-center justify-center rounded-sm border border-accent bg-accent text-on-accent after:absolute after:-inset-2 disabled:opacity-50 data-[state=unchecked]:border-muted data-[state=unchecked]:bg-surface"
      {...props}
    >
      <Primitive.Indicator>
        {props.checked === 'indeterminate' ? <Minus className="size-3" /> : <Check className="size-3 stroke-3" />}
      </Primitive.Indicator>
    </Primitive.Root>
  );
}
