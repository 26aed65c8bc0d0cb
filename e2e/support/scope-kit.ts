import { buffer } from 'node:stream/consumers';
import { operationKit } from './operation-kit';

/** Every name that belongs to a hidden port has this in it. */
export const hiddenMark = 'payroll';

/** An installation in which `freight` belongs to the partner Acme, and `payroll` and `payroll-in` to someone else. */
export async function scopeKit(options = {}) {
  const kit = await operationKit(options);
  await kit.folderPort('payroll', { isUp: false, partner: 'Payroll Bank', description: 'payroll runs' });
  const freight = await kit.folderPort('freight', { partner: 'Acme' });
  const payrollIn = await kit.folderPort('payroll-in', {
    partner: 'Payroll Bank',
    automation: { forwardTo: 'freight' },
  });

  /** Calls as a user with this role and scope. Answers with the `Result`, and reads a download into text. */
  function callerWith(role, scope, id = 'scoped') {
    const actor = { kind: 'user', id, name: `${id}@example.com`, role, scope: { ports: [], partners: [], ...scope } };
    return async (name, input = {}) => {
      const result = await kit.operations(name, { actor, locale: 'en', timeZone: 'UTC' }, input);
      if (result.value?.body) result.value.body = String(await buffer(result.value.body));
      return result;
    };
  }
  return { ...kit, freight, payrollIn, callerWith };
}
