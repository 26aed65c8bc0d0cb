import { proxySchema } from '../proxy';
import { field } from './field';

/** Empty follows the global proxy, and `none` goes directly. */
export const proxyField = field(proxySchema.default(''), {
  group: 'security',
  destination: 'proxy',
  control: 'url',
  advanced: true,
  placeholder: 'http://user:password@proxy.example.com:3128',
});
