import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { installedChromium } from '../../scripts/browser.js';
import { logInAsNew } from '../journeys/fixtures';
import { startHttpPartner } from '../servers/http-partner';
import { percentile, under } from './figures';
import { startProduct } from './product';

/** In the page: the time at which its text first agrees with `isPaused`. */
const whenShown = (isPaused: boolean) => `new Promise((resolve) => {
  const look = () => document.querySelector('main').textContent.includes('Paused') === ${isPaused} && resolve(Date.now());
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
  look();
})`;

/** From the request that ends a backoff to the indicator's going in a browser that had no part in it. */
export async function liveBench() {
  const [product, partner] = await Promise.all([startProduct(), startHttpPartner()]);
  const browser = await chromium.launch({ executablePath: installedChromium() });
  try {
    const { api, server } = product;
    const id = await product.addPort({ type: 'http', settings: { url: partner.url }, backoffPolicy: { threshold: 1 } });
    const page = await browser.newPage({ locale: 'en-US' });
    await logInAsNew(page.request, server, 'viewer');
    await page.goto(`${server.url}/ports/${id}/transactions`);
    const delays = [];
    for (let round = 0; round < 40; round++) {
      partner.script = () => ({ status: 500 });
      await product.upload(id, `${round}.edi`, 'order');
      await page.evaluate(whenShown(true));
      partner.script = undefined;
      const cleared = page.evaluate(whenShown(false));
      await delay(700);
      const askedAt = Date.now();
      await (round % 2 === 0 ? api.patch(`/ports/${id}`, {}) : api.post(`/ports/${id}/send`));
      delays.push((await cleared) - askedAt);
      await product.until(id, ({ files }) => files.unsent === 0);
    }
    return [
      under(
        'From a save or a manual success to the change in another browser, p95',
        percentile(delays, 0.95),
        250,
        'ms',
      ),
    ];
  } finally {
    await browser.close();
    await Promise.all([product.stop(), partner.stop()]);
  }
}
