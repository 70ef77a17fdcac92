/** Playing in the page, and what it keeps. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AUTOSAVES, CONTINUE, END_MOVE, HUSSARS, TO_BATTLE } from "./places";
import { desktop, FROM_A_DISK, host, type Place, profile, scratch, Tab } from "./tab";

const READY: Place = [683, 344];
const BACK_UP: Place = [100, 730];
const RESTORE: Place = [252, 730];

for (const [how, hasTouch] of [
  ["mouse, from a disk", false],
  ["touch, from a host", true],
] as const) {
  test(`a first turn is played by ${how}, with a reload in the middle`, async (test) => {
    const address = hasTouch ? (await host(test)).address : FROM_A_DISK;
    const tab = await Tab.open(await profile(test, hasTouch), address, hasTouch);
    await tab.put(
      `${AUTOSAVES}/First Battle 1.ron`,
      (await tab.dealt("first-battle", 2)).replace("OpenTable", "TakingTurns"),
    );
    await tab.reload();
    for (const button of [CONTINUE, TO_BATTLE, READY]) await tab.click(button);
    await tab.drag(HUSSARS, [750, 490]);
    const before = await tab.waitForFile(AUTOSAVES, /order: Move/);
    assert.equal(await tab.rest(), 0, "an idle page draws nothing");

    await tab.reload();
    assert.equal(await tab.waitForFile(AUTOSAVES, /order: Move/), before);
    for (const button of [CONTINUE, READY]) await tab.click(button);
    await tab.drag([430, 580], [430, 530]);
    await tab.waitForFile(AUTOSAVES, /order: Move.*order: Move/s);
    for (const button of [END_MOVE, END_MOVE, READY, END_MOVE, END_MOVE]) await tab.click(button);
    await tab.waitForFile(AUTOSAVES, /TurnBegan\(turn: 2\)/);
    assert.deepEqual(tab.troubles, []);
  });
}

test("the computer plays each battle as it does on the desktop", async (test) => {
  const [tab, home] = [await Tab.open(await profile(test), FROM_A_DISK), scratch(test)];
  const battles = [...desktop(home, "list").matchAll(/^(\S+)\s+battle/gm)].map((line) => line[1] ?? "");
  assert.ok(battles.length >= 7);
  const games = [
    ...battles.map((name) => [name, false] as const),
    ["first-battle", true],
    ["first-brigades", true],
    ["hougoumont", true],
  ] as const;
  for (const [battle, isStrong] of games) {
    const [folder, players] = [join(home, `${battle}-${isStrong}`), isStrong ? "quick,strong" : "quick,quick"];
    desktop(home, "simulate", battle, "--games", "1", "--seed", "5", "--players", players, "--save", folder);
    const saves = [
      readFileSync(join(folder, readdirSync(folder)[0] ?? ""), "utf8"),
      await tab.page.evaluate(([name, strong]) => vedette.journal(name, 5, strong), [battle, isStrong] as const),
    ];
    const [there, here] = saves.map((save) => save.slice(save.indexOf("journal: [")).split("\n"));
    assert.equal(
      here?.find((line, nth) => line !== there?.[nth]),
      undefined,
      battle,
    );
    assert.equal(here?.length, there?.length);
  }
});

test("a save that is dropped on the page opens, and is played on", async (test) => {
  const [tab, file] = [await Tab.open(await profile(test), FROM_A_DISK), join(scratch(test), "our game.ron")];
  writeFileSync(file, await tab.dealt("first-battle", 2));
  await tab.drop([file]);
  await tab.click(TO_BATTLE);
  await tab.drag(HUSSARS, [750, 490]);
  await tab.waitForFile(AUTOSAVES, /order: Move/);
});

test("two tabs that write one file at once keep both", async (test) => {
  const context = await profile(test);
  const tabs = [await Tab.open(context, FROM_A_DISK), await Tab.open(context, FROM_A_DISK)] as const;
  await Promise.all(
    tabs.map((tab) =>
      tab.page.evaluate(() => {
        BroadcastChannel.prototype.postMessage = (): void => undefined;
      }),
    ),
  );
  await tabs[0].put("/vedette/saves/ours.ron", "first");
  await tabs[1].put("/vedette/saves/ours.ron", "second");
  await tabs[1].waitForFile("/vedette/saves", /first/);
  await tabs[0].reload();
  assert.deepEqual(Object.values(await tabs[0].files("/vedette/saves")).sort(), ["first", "second"]);
});

test("a backup restores in another profile, and replaces nothing", async (test) => {
  const old = await Tab.open(await profile(test), FROM_A_DISK);
  await old.put("/vedette/saves/ours.ron", "old");
  const backup = await old.download(BACK_UP, ".zip", scratch(test));
  const tab = await Tab.open(await profile(test), FROM_A_DISK);
  await tab.put("/vedette/saves/ours.ron", "new");
  const picker = tab.page.waitForEvent("filechooser");
  await tab.click(RESTORE);
  await Promise.all([tab.page.waitForEvent("load"), (await picker).setFiles(backup)]);
  await tab.shown();
  assert.deepEqual(await tab.files("/vedette/saves"), { "ours.ron": "new", "ours 2.ron": "old" });
});

test("a lost graphics context ends in a reload that loses nothing", async (test) => {
  const tab = await Tab.open(await profile(test), FROM_A_DISK);
  const reloaded = tab.page.waitForEvent("load");
  await tab.page.evaluate(() => {
    vedette.write("/vedette/saves/ours.ron", new Uint8Array([65]));
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await reloaded;
  await tab.shown();
  assert.deepEqual(await tab.files("/vedette/saves"), { "ours.ron": "A" });
});

test("a panic ends in a reload that loses nothing, and a second in a message", async (test) => {
  const tab = await Tab.open(await profile(test), FROM_A_DISK);
  await tab.put(`${AUTOSAVES}/First Battle 1.ron`, await tab.dealt("first-battle", 2));
  await Promise.all([tab.page.waitForEvent("load"), tab.page.evaluate(() => vedette.crashed("a test"))]);
  await tab.shown();
  await tab.waitForFile(AUTOSAVES, /journal/);
  await tab.page.evaluate(() => vedette.crashed("a test"));
  await tab.page.getByText("Vedette has stopped: a test").waitFor();
});

test("a browser with no storage, or no WebGL 2, is told so", async (test) => {
  const context = await profile(test);
  await context.addInitScript(() => {
    IDBFactory.prototype.open = (): never => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  const { page } = await Tab.open(context, FROM_A_DISK);
  assert.match(await page.innerText("#warning"), /will not keep anything.*Download my files/s);
  await context.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = (): null => null;
  });
  await page.reload();
  await page.getByText("Vedette needs WebGL 2").waitFor();
});

test("a hosted page works once the host has gone", async (test) => {
  const { address, stop } = await host(test);
  const tab = await Tab.open(await profile(test), address);
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  stop();
  await tab.reload();
  assert.deepEqual(tab.troubles, []);
});
