'use client';

import { ArrowDownToLine, Send } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { receiveFiles, sendFiles } from '@/app/actions/runs';
import { Button } from '@/components/ui/button';
import type { Direction } from '@/lib/model/port';
import { useManualRun } from './use-manual-run';

type RunButtonProps = ComponentProps<typeof Button> & { portId: string; direction: Direction };

/** Tries a failing port again: sends the files that are due, or fetches what its source has. */
export function RunButton({ portId, direction, ...props }: RunButtonProps): ReactNode {
  const run = useManualRun(() =>
    direction === 'send' ? sendFiles({ portId, dueOnly: true }) : receiveFiles({ portId }),
  );
  return (
    <Button
      icon={direction === 'send' ? Send : ArrowDownToLine}
      isPending={run.isRunning}
      onClick={() => run.start(undefined)}
      {...props}
    />
  );
}
