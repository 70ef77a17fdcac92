/** Making things in the page, and sending them. */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContext } from "playwright-core";
import { END_MOVE, TO_BATTLE } from "./places";
import { DIST, desktop, FROM_A_DISK, host, type Place, profile, scratch, Tab } from "./tab";

/** From the menu: Rule lab, Add a clause, its first choice, Then, and the first effect. */
const TO_A_RULE_OF_ONE_CLAUSE: Place[] = [
  [330, 214],
  [80, 200],
  [70, 228],
  [104, 342],
  [150, 372],
];
const RULES_NAME: Place = [250, 105];
const SAVE_THE_RULE: Place = [322, 105];
const SHARE: Place = [1310, 28];
const SAVE_THE_PAGE: Place = [495, 445];
const COPY_A_LINK: Place = [650, 445];
const PLAY_IT: Place = [260, 30];
const EXPORT: Place = [1300, 748];
const FORMATS = { mp4: [473, 266], webm: [539, 266], gif: [650, 266] } as const;
const SMALL: Place = [473, 302];
const FRAME_RATE: Place = [642, 337];
const A_NARRATOR: Place = [450, 442];
const SOUNDS_OF_THE_TABLE: Place = [620, 442];
const BEGIN_THE_EXPORT: Place = [476, 547];
const SAVE_A_PICTURE: Place = [700, 547];

/** What the program has made of the page's parcel: the lesson of the rule. */
async function sharedLesson(tab: Tab): Promise<string> {
  return tab.waitForFile("/cache/shared/parcel", /script:/);
}

test("a rule is built, saved, and sent as a link", async (test) => {
  const [context, { address }] = [await profile(test), await host(test)];
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await Tab.open(context, address);
  for (const button of [...TO_A_RULE_OF_ONE_CLAUSE, RULES_NAME]) await tab.click(button, 3);
  await tab.type(" </script>");
  await tab.click(SAVE_THE_RULE, 3);
  await tab.waitForFile("/vedette/rules", /rule <\/script>.*clauses/s);

  await tab.click(SHARE, 120);
  await tab.click(COPY_A_LINK);
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${address}#shared/`));
  const byLink = await Tab.open(await profile(test), link);
  assert.match(await sharedLesson(byLink), /rule <\/script>/);
  assert.deepEqual([tab.troubles, byLink.troubles], [[], []]);
});

test("a page that is saved in the page opens in a clean profile", async (test) => {
  const tab = await Tab.open(await profile(test), FROM_A_DISK);
  for (const button of TO_A_RULE_OF_ONE_CLAUSE) await tab.click(button, 3);
  await tab.click(SHARE, 120);
  const page = await tab.download(SAVE_THE_PAGE, ".html", scratch(test));
  const friend = await Tab.open(await profile(test), pathToFileURL(page).href);
  assert.match(await sharedLesson(friend), /My house rule/);
  assert.deepEqual([await friend.files("/vedette/rules"), friend.troubles], [{}, []]);
});

test("a rule that the desktop has shared is played against the computer", async (test) => {
  const home = scratch(test);
  desktop(home, "share", "ridden-down", "-o", join(home, "rule.html"), "--page", `${DIST}/vedette.html`);
  const tab = await Tab.open(await profile(test), pathToFileURL(join(home, "rule.html")).href);
  for (const button of [PLAY_IT, TO_BATTLE, END_MOVE, END_MOVE] as const) await tab.click(button);
  await tab.waitForFile("/vedette/autosaves", /computer: Second.*Ridden down/s);
});

for (const [ending, codecs] of [
  ["mp4", /h264.*(aac|opus)/s],
  ["webm", /vp9.*opus/s],
  ["gif", /gif/],
] as const) {
  test(`${ending} is exported, and ffprobe accepts it`, async (test) => {
    const tab = await Tab.open(await profile(test), `${FROM_A_DISK}#play/forts`);
    for (const button of [[683, 300], EXPORT, FORMATS[ending], SMALL, FRAME_RATE] as const) await tab.click(button, 2);
    await tab.type("2\n");
    const video = await tab.download(BEGIN_THE_EXPORT, `.${ending}`, scratch(test));
    const entries = ["-show_entries", "stream=codec_name,width:format=duration"];
    const probed = execFileSync("ffprobe", ["-v", "error", ...entries, video], { encoding: "utf8" });
    assert.match(probed, codecs);
    assert.match(probed, /width=800.*duration=(8[89]|90)\./s);
  });
}

test("a moment is saved as a PNG", async (test) => {
  const tab = await Tab.open(await profile(test), `${FROM_A_DISK}#play/forts`);
  for (const button of [[683, 300], EXPORT, SMALL] as const) await tab.click(button, 2);
  const picture = await tab.download(SAVE_A_PICTURE, ".png", scratch(test));
  const probe = ["-v", "error", "-show_entries", "stream=codec_name,width", picture];
  assert.match(execFileSync("ffprobe", probe, { encoding: "utf8" }), /png.*width=800/s);
});

/** A stand-in for the hub, which serves parts of the files in that folder. Like some hosts, it hides their whole size. */
async function mockTheHub(context: BrowserContext, voices: string): Promise<void> {
  await context.route("https://huggingface.co/**", (route) => {
    const whole = readFileSync(join(voices, basename(route.request().url())));
    const [first = 0, last = 0] = route.request().headers().range?.match(/\d+/g)?.map(Number) ?? [];
    const headers = { "Access-Control-Allow-Origin": "*" };
    return route.fulfill({ status: 206, headers, body: whole.subarray(first, last + 1) });
  });
}

for (const isFetched of [false, true]) {
  test(`a voice that is ${isFetched ? "fetched" : "dropped on the page"} narrates a video`, async (test) => {
    // The desktop fetches the real files.
    const [home, context] = [scratch(test), await profile(test)];
    desktop(
      home,
      "record",
      "forts",
      "--narrate",
      "--to",
      "1",
      "--size",
      "800x450",
      "--fps",
      "2",
      "-o",
      `${home}/a.mp4`,
    );
    const voices = join(home, "vedette/voices");
    await mockTheHub(context, voices);
    const tab = await Tab.open(context, `${FROM_A_DISK}#play/forts`);
    if (!isFetched) await tab.drop(readdirSync(voices).map((name) => join(voices, name)));
    for (const button of [[683, 300], EXPORT, SMALL, FRAME_RATE] as const) await tab.click(button, 2);
    await tab.type("2\n");
    await tab.click(SOUNDS_OF_THE_TABLE, 2);
    assert.equal(tab.troubles.length, 0, "nothing is asked of the hub before a narrator is");
    await tab.click(A_NARRATOR, 280);
    const video = await tab.download(BEGIN_THE_EXPORT, ".mp4", process.env.SHOTS ?? home);
    const measure = ["-i", video, "-af", "volumedetect", "-f", "null", "-"];
    const { stderr } = spawnSync("ffmpeg", measure, { encoding: "utf8" });
    assert.match(stderr, /mean_volume: -[12]\d\./, "it is as loud as speech");
    const asked = new Set(tab.troubles.map((url) => basename(url)));
    assert.deepEqual([...asked].sort(), isFetched ? readdirSync(voices).sort() : []);
  });
}
