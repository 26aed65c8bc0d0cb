import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** The indicator of a port in backoff. */
export const indicator = (page: Page) => page.getByRole('button', { name: /^Paused/ });

export const suspensionDialog = (page: Page) => page.getByRole('dialog', { name: 'Automation Suspension Details' });

/** The value under a label in a list of facts. */
export const fact = (within: Locator | Page, label: string) => within.locator(`dt:text-is("${label}") + dd`);

/** Queues a file of each name on the Transactions tab. Its contents are its name. */
export async function upload(page: Page, names: string[]) {
  const files = names.map((name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(name) }));
  await page.locator('input[type=file]').setInputFiles(files);
}

export async function save(page: Page) {
  const answered = page.waitForResponse((response) => 'next-action' in response.request().headers());
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await answered;
  await expect(page.getByText('Unsaved changes')).toBeHidden();
}

/** Colours that are on their way to others have no contrast to speak of. A spinner never ends. */
const hasSettled = () =>
  document
    .getAnimations()
    .every(
      (animation) => animation.playState !== 'running' || animation.effect.getComputedTiming().endTime === Infinity,
    );

/** In light and in dark, and with nothing wider than the screen. A toast can fade at any moment, unless it is pointed at. */
export async function expectAccessible(page: Page, { withToasts = false } = {}) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect.poll(() => page.evaluate(hasSettled)).toBe(true);
    const axe = new AxeBuilder({ page });
    const { violations } = await (withToasts ? axe : axe.exclude('[data-sonner-toast]')).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}
