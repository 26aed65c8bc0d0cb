import { defineConfig } from '@playwright/test';
import { installedChromium } from './scripts/browser.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  fullyParallel: true,
  // Each test runs a server and a browser of its own.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // The report names a test that needed its second try.
  retries: process.env.CI ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    locale: 'en-US',
    timezoneId: 'UTC',
    viewport: { width: 1360, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: installedChromium(), args: ['--disable-quic'] },
  },
});
