'use client';

import type { ReactNode } from 'react';
import { PartnerSheet } from '@/components/as2/partner-sheet';
import { useCurrentPort } from './current-port';
import { SaveForm } from './form/save-form';
import { SettingsSections, settingsPaths, TestSettings } from './form/settings-sections';
import { usePortFormState } from './form/use-port-form';

export function PortSettings(): ReactNode {
  const port = useCurrentPort();
  const form = usePortFormState(port);
  return (
    <>
      {port.type === 'as2' && <PartnerSheet port={port} />}
      <SaveForm port={port} form={form} shownPaths={settingsPaths} actions={<TestSettings type={port.type} />}>
        <SettingsSections type={port.type} />
      </SaveForm>
    </>
  );
}
