import { GeistMono } from 'geist/font/mono';
import { GeistSans } from 'geist/font/sans';
import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { Preferences } from '@/components/shell/preferences';
import { themeCookieName, themeOf } from '@/components/shell/theme';
import { browserMessages } from '@/lib/i18n/catalogues';
import { currentCaller } from './call-operation';
import { FitLibrariesToPolicy } from './fit-libraries';
import './globals.css';

export const metadata: Metadata = {
  title: { template: '%s · Breakwater', default: 'Breakwater' },
  icons: '/icon.svg',
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { locale, timeZone } = await currentCaller();
  const theme = themeOf((await cookies()).get(themeCookieName)?.value);
  const messages = browserMessages(locale);
  return (
    <html
      lang={locale === 'zh' ? 'zh-CN' : locale}
      data-theme={theme}
      className={`${GeistSans.variable} ${GeistMono.variable}`}
    >
      <head>
        <FitLibrariesToPolicy />
      </head>
      <body>
        <Preferences locale={locale} messages={messages} lastTimeZone={timeZone} theme={theme}>
          {children}
        </Preferences>
      </body>
    </html>
  );
}
