// Up to the last @ before the path, as a password may itself hold one.
const USER_INFO = /\b([a-z][a-z0-9+.-]{0,30}:\/\/)[^\s/]*@/gi;
const QUERY = /\b(https?:\/\/[^\s?#]{0,2048})[?#][^\s'"]*/gi;

/** Takes the user, password and query out of every URL in `text`. Tokens travel in all three. */
export function redactUrls(text: string): string {
  return text.replaceAll(USER_INFO, '$1').replaceAll(QUERY, '$1');
}
