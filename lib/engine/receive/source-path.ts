import type { SourceFile } from '@/lib/transports/transport';

/** From the receive folder, and without any claim. */
export function pathOf({ folder, name }: SourceFile): string {
  return folder ? `${folder}/${name}` : name;
}
