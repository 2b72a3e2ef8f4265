import type { Person } from '../model/history.ts';

// A word of its own, or the end of a known compound: Talbot and Abbot are people.
const BOT_WORD =
  /(?:^|[^\p{L}])(?:(?:auto|build|ci|code|dependa|deploy|git|go|gopher|merge|release|ro|sync|test|try)?bots?|automation|github-actions|renovate|greenkeeper|semantic-release|pre-commit-ci|mergify|weblate|transifex|crowdin|copybara|copilot|cursoragent)(?:$|[^\p{L}])/iu;
const CAPITALISED_ENDING = /\p{L}Bot$|\p{Ll} (?:CI|CQ|LUCI)$/u;
// Only as the whole name: Jenkins and Travis are names too.
const SERVICE_NAME =
  /^(?:git(?:hub|lab|ea)(?: actions?| ci)?|ci|gerrit(?: code review)?|commit queue|jenkins|zuul|bors|homu|codex)$/i;
const SERVICE_ADDRESS =
  /gserviceaccount\.com$|^(?:actions?@github|noreply@(?:anthropic|openai))\.com$|^noreply@aider\.chat$/i;

/** Programs that commit, approve or co-author, coding assistants among them. */
export function isBot({ name, email }: Person): boolean {
  return (
    BOT_WORD.test(name) ||
    CAPITALISED_ENDING.test(name) ||
    SERVICE_NAME.test(name) ||
    SERVICE_ADDRESS.test(email) ||
    BOT_WORD.test(email.split('@')[0] ?? '')
  );
}
