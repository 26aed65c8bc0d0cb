import { ArrowUp, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { draftOfGrant, type GrantDraft } from './grant-draft';
import { GrantFields } from './grant-fields';

/** `key` stays with a rule when it moves. */
export type RuleDraft = { key: number; value: string; grant: GrantDraft };

type SsoRulesProps = { rules: RuleDraft[]; errors: Record<string, string>; onChange(rules: RuleDraft[]): void };

export function SsoRules({ rules, errors, onChange }: SsoRulesProps): ReactNode {
  const t = useTranslations('settings.access.sso');
  const newKey = Math.max(...rules.map(({ key }) => key)) + 1;
  return (
    <fieldset className="col-span-full grid min-w-0 gap-2">
      <legend className="font-medium">{t('mappings')}</legend>
      <p className="text-muted text-xs">{t('mappingsHint')}</p>
      {rules.map((rule, index) => {
        const number = index + 1;
        const edit = (change: Partial<RuleDraft>): void => onChange(rules.with(index, { ...rule, ...change }));
        return (
          <fieldset
            key={rule.key}
            aria-label={t('rule', { number })}
            className="flex min-w-0 gap-2 rounded-md border p-3"
          >
            <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-3">
              <Field label={t('value')} error={errors[`rules.${index}.value`]}>
                <Input
                  autoComplete="off"
                  value={rule.value}
                  onChange={(event) => edit({ value: event.target.value })}
                />
              </Field>
              <GrantFields
                draft={rule.grant}
                errors={errors}
                within={`rules.${index}.`}
                onChange={(grant) => edit({ grant })}
              />
            </div>
            <div className="flex flex-col">
              <IconButton
                icon={ArrowUp}
                label={t('moveUp', { number })}
                disabled={index === 0}
                onClick={() => onChange(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
              />
              <IconButton
                icon={Trash2}
                label={t('removeRule', { number })}
                disabled={rules.length === 1}
                onClick={() => onChange(rules.toSpliced(index, 1))}
              />
            </div>
          </fieldset>
        );
      })}
      <Button
        icon={Plus}
        className="w-fit"
        onClick={() => onChange([...rules, { key: newKey, value: '', grant: draftOfGrant({ role: 'viewer' }) }])}
      >
        {t('addRule')}
      </Button>
    </fieldset>
  );
}
