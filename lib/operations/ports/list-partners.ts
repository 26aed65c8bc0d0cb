import { countPortsByPartner } from '@/db/ports/partners';
import type { Handler } from '../context';

export const listPartners: Handler<'listPartners'> = async ({ store }) => ({
  items: await countPortsByPartner(store.read),
});
