'use client';

import type { ReactNode } from 'react';
import { useCurrentPort } from './current-port';
import { SaveForm } from './form/save-form';
import { SettingsSections, settingsPaths, TestSettings } from './form/settings-sections';
import { usePortFormState } from './form/use-port-form';

export function PortSettings(): ReactNode {
  const port = useCurrentPort();
  const form = usePortFormState(port);
  return (
    <SaveForm port={port} form={form} shownPaths={settingsPaths} actions={<TestSettings type={port.type} />}>
      <SettingsSections type={port.type} />
    </SaveForm>
  );
}
