import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const executablePath = [
  process.env.CHROMIUM ?? '',
  ...NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find((path) => existsSync(path));

export const noChromium = !executablePath && 'No Chromium was found. Install it, or set CHROMIUM to its path.';

export function launchChromium() {
  if (noChromium) throw new Error(noChromium);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
