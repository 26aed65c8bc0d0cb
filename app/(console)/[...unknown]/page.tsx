import { notFound } from 'next/navigation';
import { requireLogin } from '@/app/call-operation';

/** Keeps an unknown address behind the login, and its answer inside the shell. */
export default async function Page(): Promise<never> {
  await requireLogin();
  notFound();
}
