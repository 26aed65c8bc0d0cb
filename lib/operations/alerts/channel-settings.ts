import type { Channel } from '@/db/alerts/channels';
import type { Vault } from '@/db/store/vault';
import type { ChannelSecrets } from '@/lib/alerts/outcome';
import { isWebhookSecret } from '@/lib/alerts/webhook';
import type { ParsedInputOf } from '@/lib/model/contract';
import { type ChannelType, defaultChannelName } from '@/lib/model/contract/alerts';
import { parseWebAddress, withScheme } from '@/lib/model/port-types/web-address';
import { timeZoneSchema } from '@/lib/model/schedule';
import { check, type FieldProblems, refuseIfAny } from '../validation';
import { checkSmtp } from './smtp-settings';

type Typed = Partial<ParsedInputOf<'createAlertChannel'>>;
type General = Pick<Channel, 'type' | 'name' | 'locale' | 'timeZone' | 'enabled' | 'filter'>;
type Target = Pick<Channel, 'destination' | 'smtp'> & { secrets: ChannelSecrets; problems: FieldProblems };

/** A saved channel, or the defaults of a new one. */
type Base = General & Partial<Pick<Channel, 'destination' | 'smtp' | 'sealedSecrets'>>;

type ChannelSettings = General & Pick<Channel, 'destination' | 'smtp' | 'hasSecret' | 'sealedSecrets'>;

const noSecrets: ChannelSecrets = { url: '', secret: '', password: '' };
const signingTypes: ChannelType[] = ['webhook', 'dingtalk', 'feishu'];

async function mailTarget(typed: Typed, base: Base, saved: ChannelSecrets): Promise<Target> {
  const kept = base.smtp ? { smtp: base.smtp, password: saved.password } : undefined;
  const given = typed.smtp ?? base.smtp;
  if (!given) return { destination: '', smtp: null, secrets: saved, problems: { smtp: { code: 'required' } } };
  const { smtp, password, problems } = await checkSmtp(given, kept);
  return { destination: smtp.to.join(', '), smtp, secrets: { ...noSecrets, password }, problems };
}

function webTarget(typed: Typed, { type }: Base, saved: ChannelSecrets): Target {
  const url = typed.url ? withScheme(typed.url) : saved.url;
  // A webhook is always signed. A chat's bot may stop asking for that.
  const secret = type === 'webhook' ? typed.secret || saved.secret : (typed.secret ?? saved.secret);
  const address = parseWebAddress(url);
  const problems: FieldProblems = address ? {} : { url: { code: url ? 'url-http' : 'required' } };
  if (type === 'webhook' && !isWebhookSecret(secret)) problems.secret = { code: 'webhook-secret' };
  return { destination: address?.host ?? '', smtp: null, secrets: { ...noSecrets, url, secret }, problems };
}

/** Lays what was typed over the base, or refuses it field by field. */
export async function channelSettings(vault: Vault, base: Base, typed: Typed): Promise<ChannelSettings> {
  const { type } = base;
  const saved = base.sealedSecrets ? vault.open<ChannelSecrets>(base.sealedSecrets) : noSecrets;
  const { destination, smtp, secrets, problems } =
    type === 'email' ? await mailTarget(typed, base, saved) : webTarget(typed, base, saved);

  const isUsed = { url: type !== 'email', smtp: type === 'email', secret: signingTypes.includes(type) };
  for (const name of ['url', 'smtp', 'secret'] as const) {
    if (typed[name] && !isUsed[name]) problems[name] = { code: 'channel-field-unused' };
  }
  const timeZone = check(timeZoneSchema, typed.timeZone || base.timeZone, 'timeZone');
  if (typed.type && typed.type !== type) problems.type = { code: 'channel-type-fixed' };
  if (/\p{Cc}/u.test(typed.name ?? '')) problems.name = { code: 'line-break' };
  refuseIfAny({ ...problems, ...timeZone.problems });
  const name = typed.name ?? base.name;

  return {
    type,
    name: name && name !== defaultChannelName(base) ? name : defaultChannelName({ smtp, destination }),
    locale: typed.locale ?? base.locale,
    timeZone: timeZone.value as string,
    enabled: typed.enabled ?? base.enabled,
    filter: {
      partners: typed.filter?.partners ?? base.filter.partners,
      priorities: typed.filter?.priorities ?? base.filter.priorities,
      events: typed.filter?.events ?? base.filter.events,
    },
    destination,
    smtp,
    hasSecret: secrets.secret !== '' || secrets.password !== '',
    sealedSecrets: vault.seal(secrets),
  };
}
