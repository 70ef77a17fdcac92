/** How soon the page shows Hougoumont, and the frames of a drag. `scripts/measure page` runs it, on a virtual screen. */

import { chromium, type LaunchOptions } from "playwright-core";
import { countFrames, FROM_A_DISK, LAUNCHING, Tab } from "./tab";

const SECONDS = 5;
const BLOCK = [408, 112] as const;
/** The system's driver is the one that the desktop draws with. SwiftShader is Chromium's own, for where there is none. */
const DRIVERS: Record<string, LaunchOptions> = {
  "the system's driver": {
    ...LAUNCHING,
    headless: false,
    args: ["--use-angle=gl", "--ignore-gpu-blocklist", "--mute-audio"],
  },
  SwiftShader: LAUNCHING,
};

async function measure(driver: string, launching: LaunchOptions): Promise<void> {
  const browser = await chromium.launch(launching);
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  await context.addInitScript(countFrames);
  const page = await context.newPage();
  await page.goto(`${FROM_A_DISK}#play/hougoumont`);
  await page.waitForFunction(() => framesDrawn > 2, undefined, { polling: 50 });
  const shown = Math.round(await page.evaluate(() => performance.now()));
  await page.close();

  const tab = await Tab.open(context, FROM_A_DISK);
  await tab.put("/vedette/autosaves/game.ron", await tab.dealt("hougoumont", 1));
  await tab.reload();
  await tab.click([180, 146]);
  await tab.click([1046, 694]);
  await tab.page.mouse.move(...BLOCK);
  await tab.page.mouse.down();
  const before = await tab.page.evaluate(() => framesDrawn);
  for (let [step, end] = [0, Date.now() + SECONDS * 1000]; Date.now() < end; step += 1) {
    tab.page.mouse.move(BLOCK[0] - 10 - (step % 97), BLOCK[1] + (step % 97) / 3).catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const frames = (await tab.page.evaluate(() => framesDrawn)) - before;
  console.log(`With ${driver}, Hougoumont is shown in ${shown} ms, and a drag has ${frames / SECONDS} frames a second`);
  if (process.env.SHOTS) await tab.page.screenshot({ path: `${process.env.SHOTS}/drag with ${driver}.png` });
  await browser.close();
}

for (const [driver, launching] of Object.entries(DRIVERS)) await measure(driver, launching);
