import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

export const VIEWPORT = { width: 1400, height: 850 };

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Starts the program that CHROMIUM names, or else the first on PATH. */
export function launchChromium() {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  const executablePath = CHROMIUM || onPath.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('These tests need Chromium. Put it on PATH, or set CHROMIUM to its program.');
  return chromium.launch({ executablePath });
}

/** Opens the inspector at `hash`, and gives it the key as a person would. */
export async function signIn(page, api, hash = '') {
  await page.goto(`${api.url}/console${hash}`);
  await page.getByLabel('Team key').fill(api.key);
  await page.keyboard.press('Enter');
}
