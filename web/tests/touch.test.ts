/** Playing with fingers alone. */

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { AUTOSAVES, CONTINUE, HUSSARS, TO_BATTLE } from "./places";
import { FROM_A_DISK, type Place, profile, Tab } from "./tab";

const THEIR_HANDLE: Place = [752, 492];
const MOVE_ALL: Place = [642, 540];
/** From the menu, at a finger's size: Rule lab, Add a clause, its first choice, Then, and an effect. */
const TO_A_RULE_OF_ONE_CLAUSE: Place[] = [
  [330, 220],
  [80, 270],
  [170, 30],
  [112, 507],
  [150, 120],
];
const RULES_NAME: Place = [250, 132];
const SAVE_THE_RULE: Place = [322, 132];
const FARM: Place = [575, 170];
const ROUND_THE_FARM = { x: 200, y: 70, width: 750, height: 400 };

async function firstBattle(test: TestContext): Promise<Tab> {
  const tab = await Tab.open(await profile(test, true), FROM_A_DISK, true);
  await tab.put(`${AUTOSAVES}/First Battle 1.ron`, await tab.dealt("first-battle", 2));
  await tab.reload();
  for (const button of [CONTINUE, TO_BATTLE]) await tab.click(button);
  return tab;
}

async function movesMade(tab: Tab): Promise<number> {
  return (await tab.waitForFile(AUTOSAVES, /journal/)).split("order: Move").length - 1;
}

test("a pinch that begins on a block zooms, and gives no order", async (test) => {
  const tab = await firstBattle(test);
  const [x, y] = [HUSSARS[0] - 100, HUSSARS[1]];
  await tab.touch([100, 100, 130, 160, 200].map((off) => [1, -1].map((side) => ({ x: x + side * off, y }))));
  await tab.rest();
  assert.equal(await movesMade(tab), 0);
  // It is twice as far from between the fingers now, where there was only bare ground.
  await tab.drag([x + 200, y], [x + 200, y - 80]);
  await tab.waitForFile(AUTOSAVES, /order: Move/);
});

test("a long press explains the ground for as long as it lasts", async (test) => {
  const tab = await firstBattle(test);
  const look = (): Promise<Buffer> => tab.page.screenshot({ clip: ROUND_THE_FARM });
  const before = await look();
  await tab.touch([[{ x: FARM[0], y: FARM[1] }]], async () => {
    await tab.page.waitForTimeout(1500);
    await tab.rest();
    assert.ok(!before.equals(await look()));
  });
  await tab.rest();
  assert.ok(before.equals(await look()));
});

test("a block is turned by its handle", async (test) => {
  const tab = await firstBattle(test);
  await tab.click(HUSSARS);
  await tab.drag(THEIR_HANDLE, [HUSSARS[0] + 60, HUSSARS[1] - 60]);
  await tab.waitForFile(AUTOSAVES, /order: Move\(\(.{0,120}facing: (Some\()?4[3-7]/s);
});

test("a whole command is moved by its handle", async (test) => {
  const tab = await firstBattle(test);
  await tab.drag(MOVE_ALL, [MOVE_ALL[0], MOVE_ALL[1] - 30]);
  await tab.waitForFile(AUTOSAVES, /order: Move/);
  assert.equal(await movesMade(tab), 5);
});

test("a text field calls up the screen's keyboard, and takes its corrections", async (test) => {
  const tab = await Tab.open(await profile(test, true), FROM_A_DISK, true);
  const focused = (): Promise<string | undefined> => tab.page.evaluate(() => document.activeElement?.tagName);
  for (const button of TO_A_RULE_OF_ONE_CLAUSE) await tab.click(button, 3);
  assert.equal(await focused(), "CANVAS");
  await tab.click(RULES_NAME, 3);
  assert.equal(await focused(), "INPUT");

  for (const _ of "rule") await tab.page.keyboard.press("Backspace");
  const keyboard = await tab.page.context().newCDPSession(tab.page);
  for (const text of ["r", "re", "regel"])
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await keyboard.send("Input.insertText", { text: "règle" });
  await tab.type(" 2\n");
  assert.equal(await focused(), "CANVAS");
  await tab.click(SAVE_THE_RULE, 3);
  await tab.waitForFile("/vedette/rules", /"My house règle 2"/);
  assert.deepEqual(tab.troubles, []);
});
