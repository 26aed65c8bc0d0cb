import type { As2Settings } from '@/lib/model/port-types/as2';
import { type HttpSettings, http } from '@/lib/model/port-types/http';

/** The way to the partner, which is that of an HTTP port. */
export function asHttp(settings: As2Settings): HttpSettings {
  return { ...http.fields.parse({}), ...settings };
}
