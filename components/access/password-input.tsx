import { Eye, EyeOff } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';

/** It can be shown, so that a new password needs no second box. */
export function PasswordInput(props: ComponentProps<'input'>): ReactNode {
  const t = useTranslations('shell.login');
  const [isShown, setIsShown] = useState(false);
  return (
    <div className="relative">
      <Input type={isShown ? 'text' : 'password'} autoComplete="new-password" className="pr-9" {...props} />
      <Button
        variant="ghost"
        size="icon"
        icon={isShown ? EyeOff : Eye}
        className="absolute top-0.5 right-0.5"
        onClick={() => setIsShown(!isShown)}
      >
        <span className="sr-only">{t(isShown ? 'hide' : 'show')}</span>
      </Button>
    </div>
  );
}
