import type { ComponentProps } from 'react';

type Handlers = Pick<ComponentProps<'input'>, 'onBlur' | 'onKeyDown'> & {
  /** To be called from `onChange`. */
  afterChange(event: { nativeEvent: Event; currentTarget: HTMLInputElement }): void;
};

/** Calls `spread` whenever a box may hold a whole address: after a paste, and when typing ends. */
export function addressHandlers(spread: (input: HTMLInputElement) => void): Handlers {
  return {
    onBlur: ({ currentTarget }) => spread(currentTarget),
    onKeyDown: ({ key, currentTarget }) => key === 'Enter' && spread(currentTarget),
    afterChange({ nativeEvent, currentTarget }) {
      const { inputType, data } = nativeEvent as InputEvent;
      const isWhole =
        inputType === 'insertFromPaste' ||
        (inputType === 'insertText' && data === currentTarget.value && data.includes('://'));
      if (isWhole) spread(currentTarget);
    },
  };
}
