import { useRef, useState } from 'react';
import { importPorts } from '@/app/actions/ports';
import { useAction } from '@/components/data/use-action';
import type { OutputOf } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import type { Failure } from '@/lib/model/problem';
import { type Column, isUndecided } from './import-columns';

type Source = { text: string; format: 'json' | 'csv'; columns?: Column[] };
type State = { source?: Source; outcome?: OutputOf<'importPorts'>; failure?: Failure; isOutdated?: boolean };

type Import = State & {
  isPending: boolean;
  open(file: File, encoding: string): Promise<void>;
  mapColumns(columns: Column[]): void;
  apply(hold: boolean): Promise<void>;
};

/** Unlike `file.text()`, a FileReader follows a byte order mark, so UTF-16 from a Windows editor reads too. */
function textOf(file: File, encoding: string): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ''));
    reader.readAsText(file, encoding);
  });
}

function inputOf({ text, format, columns = [] }: Source) {
  return {
    text,
    format,
    columns: columns.flatMap(({ field }, index) => (field === null ? [] : `#${index + 1}=${field}`)),
  };
}

/** A file on its way through column mapping and the preview to the import. */
export function useImport(): Import {
  const [state, setState] = useState<State>({});
  const { run, isPending } = useAction(importPorts, { inline: true });
  /** By heading, so that a corrected file need not be mapped again. */
  const choices = useRef(new Map<string, string | null>());
  const latest = useRef<State>(state);

  /** Shows `next`, and returns a setter that does nothing once the user has changed the file or its columns again. */
  function begin(next: State): (more: State) => boolean {
    latest.current = next;
    setState(next);
    return (more) => {
      if (latest.current === next) setState({ ...next, ...more });
      return latest.current === next;
    };
  }

  async function preview(source: Source, isOutdated = false): Promise<void> {
    const finish = begin({ source });
    if (source.columns?.some(isUndecided)) return;
    const result = await run({ ...inputOf(source), preview: true });
    finish(result.ok ? { outcome: result.value, isOutdated } : { failure: result.error });
  }

  async function open(file: File, encoding: string): Promise<void> {
    const finish = begin({});
    if (file.size > limits.importBodyBytes) return;
    const text = await textOf(file, encoding);
    const isJson = /\.json$/i.test(file.name) || (!/\.[ct]sv$/i.test(file.name) && /^\s*[[{]/.test(text));
    const source: Source = { text, format: isJson ? 'json' : 'csv' };
    if (!finish({ source })) return;
    if (isJson) return preview(source);
    const result = await run({ ...inputOf(source), columnsOnly: true });
    if (!result.ok) return void finish({ source, failure: result.error });
    const columns = result.value.columns?.map(({ heading, field }) => ({
      heading,
      field: choices.current.get(heading) ?? field,
    }));
    if (finish({ source })) await preview({ ...source, columns });
  }

  async function apply(hold: boolean): Promise<void> {
    const { source, outcome } = state;
    if (!source || !outcome) return;
    const result = await run({ ...inputOf(source), revision: outcome.revision, hold });
    if (result.ok) begin({ source, outcome: result.value });
    else if (['import-outdated', 'port-changed'].includes(result.error.code)) await preview(source, true);
    else begin({ source, outcome, failure: result.error });
  }

  function mapColumns(columns: Column[]): void {
    choices.current = new Map(columns.filter(({ heading }) => heading).map(({ heading, field }) => [heading, field]));
    if (state.source) void preview({ ...state.source, columns });
  }

  return { ...state, isPending, open, mapColumns, apply };
}
