import { redirect } from 'next/navigation';
import { portPath } from '@/components/ui/port-link';
import { type PortRoute, portIdOf } from './port-route';

export default async function Page(route: PortRoute): Promise<never> {
  redirect(portPath(await portIdOf(route)));
}
