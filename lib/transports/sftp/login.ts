import type { AnyAuthMethod, AuthenticationType, ParsedKey } from 'ssh2';
import type { SftpSettings } from '@/lib/model/port-types/sftp';

type NextMethod = (offered: AuthenticationType[] | null, isPartlyIn: boolean | null) => AnyAuthMethod | false;
type Refuse = (detail: string) => void;

/**
 * Chooses ssh2's next login request: the key if the server offers to take one, and else the password. Accounts lock
 * after a few bad logins, so the other secret follows only when the server has accepted the first and wants both.
 */
export function loginPlan(settings: SftpSettings, key: ParsedKey | null, refuse: Refuse): NextMethod {
  const { username, password } = settings;
  let isKeyUsed = false;
  let isPasswordUsed = false;

  function unusedSecret(offered: AuthenticationType[]): AnyAuthMethod | null {
    if (key && !isKeyUsed && offered.includes('publickey')) {
      isKeyUsed = true;
      return { type: 'publickey', username, key };
    }
    if (password === '' || isPasswordUsed) return null;
    isPasswordUsed = true;
    if (offered.includes('password')) return { type: 'password', username, password };
    return offered.includes('keyboard-interactive') ? keyboardInteractive(settings, refuse) : null;
  }

  return (offered, isPartlyIn) => {
    // "none" only asks which methods there are. Servers do not count it as a login.
    if (!offered) return (password === '' && unusedSecret(['publickey'])) || { type: 'none', username };
    const wasRefused = (isKeyUsed || isPasswordUsed) && !isPartlyIn;
    const next = wasRefused ? null : unusedSecret(offered);
    if (!next) refuse(`Permission denied (${offered.join(',')})`);
    return next ?? false;
  };
}

/** Gives the password once. A further question, such as for a new password or a code, ends the login. */
function keyboardInteractive({ username, password }: SftpSettings, refuse: Refuse): AnyAuthMethod {
  let hasAnswered = false;
  return {
    type: 'keyboard-interactive',
    username,
    prompt: (_name, _instructions, _language, prompts, answer) => {
      if (hasAnswered) return refuse(prompts.map(({ prompt }) => prompt.trim()).join(' '));
      hasAnswered = prompts.some(({ echo }) => !echo);
      answer(prompts.map(({ echo, prompt }) => (echo && !/password/i.test(prompt) ? username : password)));
    },
  };
}
