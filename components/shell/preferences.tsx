'use client';

import { Languages, Monitor, Moon, Sun } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type CSSProperties, createContext, type ReactNode, use, useLayoutEffect, useState } from 'react';
import { Toaster } from 'sonner';
import { IntlProvider, type Messages, useLocale, useTranslations } from 'use-intl';
import { IconButton } from '@/components/ui/button';
import { Menu, MenuChoices } from '@/components/ui/menu';
import { cookieNames } from '@/lib/model/seam';
import type { Locale } from '@/lib/model/settings';
import { type Theme, themeCookieName, themes } from './theme';

/** Each in its own language, so that a reader who is lost in the other can find it. */
export const languageChoices: { value: Locale; label: string }[] = [
  { value: 'en', label: 'English' },
  { value: 'zh', label: '简体中文' },
];

const themeIcons = { system: Monitor, light: Sun, dark: Moon };
const toastColours = {
  '--normal-bg': 'var(--color-surface)',
  '--normal-text': 'var(--color-ink)',
  '--normal-border': 'var(--color-line-strong)',
  fontFamily: 'inherit',
} as CSSProperties;

const toastIconColours = { success: '[&_svg]:text-success', error: '[&_svg]:text-danger' };

const ThemeContext = createContext<Theme>('system');

function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API.
  document.cookie = `${name}=${encodeURIComponent(value)}; Path=/; Max-Age=${400 * 86_400}; SameSite=Lax`;
}

type PreferencesProps = {
  locale: Locale;
  messages: Partial<Messages> & Pick<Messages, 'shell'>;
  lastTimeZone: string;
  theme: Theme;
  children: ReactNode;
};

export function Preferences({ locale, messages, lastTimeZone, theme, children }: PreferencesProps): ReactNode {
  const [timeZone, setTimeZone] = useState(lastTimeZone);
  // A layout effect runs before the first read, whose answer is worded for this zone.
  useLayoutEffect(() => {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    remember(cookieNames.timeZone, zone);
    setTimeZone(zone);
  }, []);
  return (
    <IntlProvider locale={locale} messages={messages} timeZone={timeZone}>
      <ThemeContext value={theme}>{children}</ThemeContext>
      <Toaster
        theme={theme}
        style={toastColours}
        toastOptions={{ classNames: toastIconColours }}
        customAriaLabel={messages.shell.notifications}
      />
    </IntlProvider>
  );
}

export function PreferenceMenus(): ReactNode {
  const t = useTranslations('shell');
  const router = useRouter();
  const theme = use(ThemeContext);

  function choose(cookieName: string, value: string): void {
    remember(cookieName, value);
    router.refresh();
  }

  return (
    <>
      <Menu trigger={<IconButton label={t('language')} icon={Languages} />}>
        <MenuChoices
          value={useLocale()}
          choices={languageChoices}
          onChange={(next) => choose(cookieNames.locale, next)}
        />
      </Menu>
      <Menu trigger={<IconButton label={t('theme')} icon={themeIcons[theme]} />}>
        <MenuChoices
          value={theme}
          choices={themes.map((value) => ({ value, label: t(`themes.${value}`) }))}
          onChange={(next) => choose(themeCookieName, next)}
        />
      </Menu>
    </>
  );
}
