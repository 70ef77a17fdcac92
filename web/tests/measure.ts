/** How soon the page shows Hougoumont, and the frames of a drag. `scripts/measure page` runs it. */

import { chromium } from "playwright-core";
import { countFrames, FROM_A_DISK, LAUNCHING, Tab } from "./tab";

const SECONDS = 5;
const BLOCK = [434, 140] as const;

const browser = await chromium.launch(LAUNCHING);
const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
await context.addInitScript(countFrames);
const page = await context.newPage();
await page.goto(`${FROM_A_DISK}#play/hougoumont`);
await page.waitForFunction(() => framesDrawn > 2, undefined, { polling: 50 });
console.log(`Hougoumont is shown in ${Math.round(await page.evaluate(() => performance.now()))} ms`);
await page.close();

const tab = await Tab.open(context, FROM_A_DISK);
await tab.put("/vedette/autosaves/game.ron", await tab.dealt("hougoumont", 1));
await tab.reload();
for (const button of [
  [180, 146],
  [1046, 694],
] as const)
  await tab.click(button);
await tab.page.mouse.move(...BLOCK);
await tab.page.mouse.down();
const before = await tab.page.evaluate(() => framesDrawn);
for (let [step, end] = [0, Date.now() + SECONDS * 1000]; Date.now() < end; step += 1) {
  tab.page.mouse.move(BLOCK[0] + 10 + (step % 97), BLOCK[1] + (step % 97) / 3).catch(() => undefined);
  await new Promise((resolve) => setTimeout(resolve, 20));
}
console.log(`A drag has ${((await tab.page.evaluate(() => framesDrawn)) - before) / SECONDS} frames a second`);
if (process.env.SHOTS) await tab.page.screenshot({ path: `${process.env.SHOTS}/drag.png` });
await browser.close();
