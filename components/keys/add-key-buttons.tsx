import { FileUp, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import type { KeyView } from '@/lib/model/contract/keys';
import type { KeyNeed } from '@/lib/model/key';
import { GenerateKeyDialog } from './generate-key-dialog';
import { ImportKeyDialog } from './import-key-dialog';

/** With `need`, they stand beside a setting, which gets the new key. */
export function AddKeyButtons({ need, onAdded }: { need?: KeyNeed; onAdded?(key: KeyView): void }): ReactNode {
  const t = useTranslations('keys');
  const [dialog, setDialog] = useState<'import' | 'generate'>();
  const onClose = (): void => setDialog(undefined);
  function finish(key: KeyView): void {
    onClose();
    onAdded?.(key);
  }
  return (
    // A dialog's submit would otherwise reach the port's form around it.
    <div className="flex flex-wrap gap-2" onSubmit={(event) => event.stopPropagation()}>
      <Button size={need ? 'sm' : 'md'} icon={FileUp} onClick={() => setDialog('import')}>
        {t('import')}
      </Button>
      {(!need || need.needsPrivate) && (
        <Button
          size={need ? 'sm' : 'md'}
          variant={need ? 'secondary' : 'primary'}
          icon={Plus}
          onClick={() => setDialog('generate')}
        >
          {t('generate')}
        </Button>
      )}
      {dialog === 'import' && <ImportKeyDialog onAdded={finish} onClose={onClose} />}
      {dialog === 'generate' && <GenerateKeyDialog fixedKind={need?.kind} onAdded={finish} onClose={onClose} />}
    </div>
  );
}
