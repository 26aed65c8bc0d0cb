'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { removeSingleSignOn, saveSingleSignOn } from '@/app/actions/access';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { useUnsavedGuard } from '@/components/data/use-unsaved-guard';
import { Button } from '@/components/ui/button';
import { Card, CardBody, CardFooter } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { CopyableText } from '@/components/ui/copy-button';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { FormFailure } from '@/components/ui/notice';
import { Loaded } from '@/components/ui/states';
import { Switch } from '@/components/ui/switch';
import { type SsoView, ssoDefaults, ssoPaths } from '@/lib/model/contract/single-sign-on';
import { originOf, withScheme } from '@/lib/model/port-types/web-address';
import { draftOfGrant, grantOfDraft } from './grant-draft';
import { PasswordInput } from './password-input';
import { type RuleDraft, SsoRules } from './sso-rules';

type Draft = Omit<SsoView, 'rules'> & { clientSecret: string; rules: RuleDraft[] };

function draftOf(saved: SsoView | null): Draft {
  const blank = { ...ssoDefaults, consoleUrl: location.origin, issuer: '', clientId: '' };
  const { rules, ...settings } = saved ?? { ...blank, rules: [{ value: '', role: 'admin' as const }] };
  const drafts = rules.map((rule, key) => ({ key, value: rule.value, grant: draftOfGrant(rule) }));
  return { ...settings, clientSecret: '', rules: drafts };
}

function RemoveButton({ onRemoved }: { onRemoved(): void }): ReactNode {
  const t = useTranslations('settings.access.sso');
  const [isAsking, setIsAsking] = useState(false);
  const remove = useAction(removeSingleSignOn, { success: t('removed'), onSuccess: onRemoved });
  return (
    <>
      <Button className="mr-auto" onClick={() => setIsAsking(true)}>
        {t('turnOff')}
      </Button>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setIsAsking}
        title={t('turnOffTitle')}
        description={t('turnOffText')}
        confirmLabel={t('turnOff')}
        onConfirm={() => remove.run({})}
      />
    </>
  );
}

/** Only what was edited is sent, so that someone else's changes to the rest stay. */
function SsoForm({ saved }: { saved: SsoView | null }): ReactNode {
  const t = useTranslations('settings.access.sso');
  const common = useTranslations('common');
  const [edits, setEdits] = useState<Partial<Draft>>({});
  const draft = { ...draftOf(saved), ...edits };
  const edit = (change: Partial<Draft>): void => setEdits({ ...edits, ...change });
  const save = useAction(saveSingleSignOn, { inline: true, success: common('saved'), onSuccess: () => setEdits({}) });
  const errors = save.fieldErrors;
  useUnsavedGuard(Object.keys(edits).length > 0);

  function submit(): Promise<unknown> {
    const { rules, ...fields } = saved ? edits : draft;
    return save.run({ ...fields, rules: rules?.map(({ value, grant }) => ({ value, ...grantOfDraft(grant) })) });
  }

  const textField = (name: 'consoleUrl' | 'issuer' | 'clientId' | 'scopes' | 'roleClaim', hint?: string): ReactNode => (
    <Field label={t(name)} hint={hint} error={errors[name]}>
      <Input autoComplete="off" value={draft[name]} onChange={(event) => edit({ [name]: event.target.value })} />
    </Field>
  );

  return (
    <Form onSubmit={submit}>
      <CardBody className="grid gap-4 md:grid-cols-2">
        {textField('consoleUrl', t('consoleUrlHint'))}
        <div className="flex min-w-0 flex-col gap-1.5">
          <p className="font-medium">{t('redirectUri')}</p>
          <CopyableText text={originOf(withScheme(draft.consoleUrl)) + ssoPaths.callback} />
          <p className="text-muted text-xs">{t('redirectUriHint')}</p>
        </div>
        <div className="col-span-full">{textField('issuer', t('issuerHint'))}</div>
        {textField('clientId')}
        <Field label={t('clientSecret')} hint={saved && t('kept')} error={errors.clientSecret}>
          <PasswordInput value={draft.clientSecret} onChange={(event) => edit({ clientSecret: event.target.value })} />
        </Field>
        {textField('scopes', t('scopesHint'))}
        {textField('roleClaim', t('roleClaimHint'))}
        <SsoRules rules={draft.rules} errors={errors} onChange={(rules) => edit({ rules })} />
        <Field
          inline
          className="col-span-full"
          label={t('passwords')}
          error={errors.allowsPasswords}
          hint={
            <>
              {t('passwordsHint')} <code className="text-ink">npx breakwater user allow-passwords</code>
            </>
          }
        >
          <Switch checked={draft.allowsPasswords} onCheckedChange={(allowsPasswords) => edit({ allowsPasswords })} />
        </Field>
        <div className="col-span-full empty:hidden">
          <FormFailure failure={save.failure} />
        </div>
      </CardBody>
      <CardFooter>
        {saved && <RemoveButton onRemoved={() => setEdits({})} />}
        <SubmitButton isPending={save.isPending}>{common('save')}</SubmitButton>
      </CardFooter>
    </Form>
  );
}

export function SingleSignOn(): ReactNode {
  const t = useTranslations('settings.access.sso');
  const query = useRead('getSingleSignOn', {});
  return (
    <Card title={t('tab')} description={t('text')} className="max-w-4xl">
      <Loaded query={query}>{({ settings }) => <SsoForm saved={settings} />}</Loaded>
    </Card>
  );
}
