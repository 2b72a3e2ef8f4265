import type { Settings } from './settings.ts';

const HIDDEN = '[hidden]';
const URL_CREDENTIALS = /(?<=:\/\/)[^\s/"]{1,4096}(?=@)/g;

/** A shorter secret may be an ordinary word, such as the password `neo4j`, and hiding it would give it away. */
const SHORTEST_SECRET = 8;

/** `text` without the keys and passwords of the settings, and without the credentials of any URL. */
export function withoutSecrets(text: string, settings: Settings): string {
  const secrets = [
    settings.neo4j?.password,
    settings.voyage?.apiKey,
    settings.agent.anthropic?.apiKey,
    ...settings.access.keys.map(({ key }) => key),
  ];
  let clean = text;
  for (const secret of secrets) {
    if (secret && secret.length >= SHORTEST_SECRET) clean = clean.replaceAll(secret, HIDDEN);
  }
  return clean.replace(URL_CREDENTIALS, HIDDEN);
}
