import { expect, test } from 'vitest';
import { catalogues } from '@/lib/i18n/catalogues';
import { portTypes } from '@/lib/model/port-types';
import { settingFieldsOf, withVariants } from './setting-fields';

const fieldAt = (type, path) => settingFieldsOf(type).find((field) => field.path === path);

test('each setting gets the control that its declaration implies', () => {
  expect(fieldAt('sftp', 'settings.host')).toMatchObject({ kind: 'text', defaultValue: undefined });
  expect(fieldAt('sftp', 'settings.tcpPort')).toMatchObject({ kind: 'number', defaultValue: 22 });
  expect(fieldAt('ftp', 'settings.tcpPort')).toMatchObject({ kind: 'number', defaultValue: null });
  expect(fieldAt('sftp', 'settings.password').traits.secret).toBe(true);
  expect(fieldAt('sftp', 'settings.temporaryName')).toMatchObject({ kind: 'switch', defaultValue: true });
  expect(fieldAt('ftp', 'settings.tls')).toMatchObject({ kind: 'choice', options: ['explicit', 'implicit', 'none'] });
  expect(fieldAt('http', 'settings.auth').variants.bearer).toMatchObject([
    { path: 'settings.auth.token', traits: { secret: true } },
  ]);
});

test.each(Object.keys(portTypes))('every setting of %s is on the form, with words for it and its choices', (type) => {
  const fields = settingFieldsOf(type);
  expect(fields.map((field) => field.path)).toEqual(
    Object.keys(portTypes[type].fields.shape).map((name) => `settings.${name}`),
  );
  for (const field of withVariants(fields)) {
    const words = catalogues.en.portFields[field.path.split('.').at(-1)];
    expect(words?.label, field.path).toBeTruthy();
    expect(Object.keys(words.options ?? {})).toEqual(field.options ?? Object.keys(field.variants ?? {}));
  }
});
