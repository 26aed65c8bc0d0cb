import { useTranslations } from 'use-intl';
import { exportPorts } from '@/app/actions/ports';
import { type Action, useAction } from '@/components/data/use-action';
import { saveAs } from '@/components/ui/save-as';
import type { OutputOf } from '@/lib/model/contract';

/** Saves the ports with these ids as a JSON file, or with null every port. */
export function useExportPorts(): Action<string[] | null, OutputOf<'exportPorts'>> {
  const t = useTranslations('ports.export');
  return useAction(
    async (ids: string[] | null) => {
      const result = await exportPorts(ids ? { ids } : {});
      if (result.ok)
        saveAs(
          `${ids?.length === 1 ? ids[0] : 'breakwater-ports'}.json`,
          `${JSON.stringify(result.value, null, 2)}\n`,
          'application/json',
        );
      return result;
    },
    { success: ({ ports }) => t('done', { count: ports.length }) },
  );
}
