import { dayStart } from '@/components/incidents/days';

export const presets = ['7d', '30d', '90d', 'thisMonth', 'lastMonth'] as const;
type Preset = (typeof presets)[number];

/** As a date box holds it. */
const dayOf = (at: number | Date): string => new Date(at).toLocaleDateString('sv');

/** The first and the last day, in the viewer's zone. */
export function daysOfPreset(preset: Preset, now: number): { from: string; until: string } {
  const today = new Date(now);
  const ofMonth = (monthsLater: number, day: number): string =>
    dayOf(new Date(today.getFullYear(), today.getMonth() + monthsLater, day));
  if (preset === 'lastMonth') return { from: ofMonth(-1, 1), until: ofMonth(0, 0) };
  const from = preset === 'thisMonth' ? ofMonth(0, 1) : dayOf(dayStart(now, 1 - Number.parseInt(preset, 10)));
  return { from, until: dayOf(now) };
}
