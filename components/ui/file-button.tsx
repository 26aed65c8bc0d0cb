'use client';

import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from './button';

type FileButtonProps = ComponentProps<typeof Button> & {
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
};

/** Opens the browser's file chooser. The same file can be chosen again. */
export function FileButton({ accept, multiple, onFiles, ...props }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()} {...props} />
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}
