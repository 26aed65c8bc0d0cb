import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { fieldGrid } from './form-section';

/** Fields that are out of the way until asked for. Only the first value of `startsOpen` counts. */
export function Fold({
  label,
  startsOpen,
  children,
}: {
  label: string;
  startsOpen: boolean;
  children: ReactNode;
}): ReactNode {
  const [open] = useState(startsOpen);
  return (
    <details open={open} className="col-span-full">
      <summary className="flex min-h-6 w-fit items-center gap-1 rounded-sm font-medium text-muted hover:text-ink">
        <ChevronRight className="[[open]>summary>&]:rotate-90" />
        {label}
      </summary>
      <div className={`mt-3 ${fieldGrid}`}>{children}</div>
    </details>
  );
}
