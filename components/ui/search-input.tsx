'use client';

import { clsx } from 'clsx';
import { type LucideIcon, Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Input } from './input';

const settleMs = 200;

type SearchInputProps = {
  label: string;
  value: string | undefined;
  onChange(text: string): void;
  className?: string;
  icon?: LucideIcon;
  /** The id of a `datalist` of suggestions. */
  list?: string;
};

/** Reports its text once typing settles. */
export function SearchInput({
  label,
  value = '',
  onChange,
  className,
  icon: Icon = Search,
  list,
}: SearchInputProps): ReactNode {
  const [text, setText] = useState(value);
  const reported = useRef(value);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEffect(() => {
    if (value !== reported.current) setText(value);
    reported.current = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(next: string): void {
    setText(next);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      reported.current = next.trim();
      onChange(reported.current);
    }, settleMs);
  }

  return (
    <div className={clsx('relative', className ?? 'w-full sm:w-64')}>
      <Icon className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <Input
        type="search"
        list={list}
        autoComplete="off"
        aria-label={label}
        placeholder={label}
        maxLength={300}
        className="pl-8"
        value={text}
        onChange={(event) => type(event.target.value)}
      />
    </div>
  );
}
