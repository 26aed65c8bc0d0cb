import type { AnyAuthMethod, AuthenticationType, ParsedKey } from 'ssh2';
import type { SftpSettings } from '@/lib/model/port-types/sftp';

type NextMethod = (offered: AuthenticationType[] | null, isPartlyIn: boolean | null) => AnyAuthMethod | false;

/**
 * Chooses ssh2's next login request. Accounts lock after a few bad logins, so a secret that is refused is never
 * followed by another. The password follows the key only when the server has taken the key and wants both.
 */
export function loginPlan(
  { username, password }: SftpSettings,
  key: ParsedKey | null,
  refuse: (detail: string) => void,
): NextMethod {
  let last: 'nothing' | 'question' | 'key' | 'password' = 'nothing';
  let hasAnswered = false;
  return (offered, isPartlyIn) => {
    if (last === 'nothing') {
      last = key ? 'key' : 'question';
      // "none" only asks which methods there are. Servers do not count it as a login.
      return key ? { type: 'publickey', username, key } : { type: 'none', username };
    }
    const mayUsePassword = password !== '' && (last === 'question' || (last === 'key' && isPartlyIn));
    last = 'password';
    if (mayUsePassword && offered?.includes('password')) return { type: 'password', username, password };
    if (mayUsePassword && offered?.includes('keyboard-interactive')) {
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
    refuse(`Permission denied (${offered?.join(',')})`);
    return false;
  };
}
