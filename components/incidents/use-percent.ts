import { useFormatter } from 'use-intl';
import { roundedPercent } from '@/lib/model/spans';

export function usePercent(): (availability: number) => string {
  const format = useFormatter();
  return (availability) => `${format.number(roundedPercent(availability))}%`;
}
