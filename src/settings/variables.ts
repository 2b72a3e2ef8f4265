import { AftershockError } from '../model/errors.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export const badSetting = (name: string, cause: string) => new AftershockError('invalid_settings', `${name} ${cause}.`);

/** Typed readers of an environment. An empty variable counts as unset, which is how compose files pass one on. */
export function variables(env: Environment) {
  const text = (name: string) => env[name]?.trim() || undefined;
  return {
    text,
    list: (name: string) => (text(name) ?? '').split(',').flatMap((item) => item.trim() || []),
    whole: (name: string, fallback: number, least: number, most: number): number => {
      const value = text(name);
      if (value === undefined) return fallback;
      if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
      throw badSetting(name, `must be a whole number from ${least} to ${most}, and is ${JSON.stringify(value)}`);
    },
    /** The value stays out of the error, since a URL may hold a password. */
    url: (name: string, schemes: readonly string[]): string | undefined => {
      const value = text(name);
      if (value === undefined || schemes.includes(URL.parse(value)?.protocol.slice(0, -1) ?? '')) return value;
      throw badSetting(name, `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`);
    },
  };
}
