import type { LeftOutEntry } from '@/lib/model/left-out';
import { triggerNameOf } from '@/lib/model/trigger-name';
import { isClaimed, type ListedFile, type Trigger } from './listed-file';

/** The files of one folder whose trigger is there. The others wait, and are left out with that reason. */
export function pairWithTriggers(
  files: ListedFile[],
  triggerFiles: ListedFile[],
  template: string,
  fitsMask: (name: string) => boolean,
  onLeftOut: (entry: LeftOutEntry) => void,
): ListedFile[] {
  const triggers = new Map<string, Trigger[]>();
  for (const file of triggerFiles) {
    const name = file.name.toLowerCase();
    triggers.set(name, [...(triggers.get(name) ?? []), { file, waitingFiles: 0 }]);
  }

  function triggerOf(file: ListedFile): Trigger | undefined {
    const candidates = triggers.get(triggerNameOf(template, file.name).toLowerCase()) ?? [];
    const alike = candidates.find((trigger) => isClaimed(trigger.file) === isClaimed(file));
    // A run that was cut off can have claimed the trigger and not yet its file.
    const isSpare = (trigger: Trigger): boolean => !claimedNames.has(file.name) && isClaimed(trigger.file);
    return alike ?? (isClaimed(file) ? undefined : candidates.find(isSpare));
  }
  const claimedNames = new Set(files.filter(isClaimed).map(({ name }) => name));

  const ready = files.filter((file) => {
    const trigger = triggerOf(file);
    if (trigger) {
      trigger.waitingFiles++;
      file.trigger = trigger;
      file.isTriggerOlder = (trigger.file.modifiedAt ?? Infinity) < (file.modifiedAt ?? 0) - file.precisionMs;
    } else if (!isClaimed(file)) onLeftOut({ name: file.key, reason: 'no-trigger' });
    // A file is claimed only once its trigger has been seen.
    return trigger || isClaimed(file);
  });
  for (const { file, waitingFiles } of [...triggers.values()].flat())
    if (waitingFiles === 0 && fitsMask(file.name)) onLeftOut({ name: file.key, reason: 'lone-trigger' });
  return ready;
}
