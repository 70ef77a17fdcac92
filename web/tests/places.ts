/** Where things are in a window of 1366 x 768, for more than one file of tests. */

import type { Place } from "./tab";

export const AUTOSAVES = "/vedette/autosaves";

export const CONTINUE: Place = [190, 155];
export const TO_BATTLE: Place = [1116, 740];
export const END_MOVE: Place = [1245, 22];
/** As First Battle begins. */
export const HUSSARS: Place = [750, 546];

/** From the menu: Rule lab, Add a clause, its first choice, Then, and the first effect. */
export const TO_A_RULE_OF_ONE_CLAUSE: Place[] = [
  [330, 214],
  [80, 200],
  [70, 228],
  [104, 342],
  [150, 372],
];
export const RULES_NAME: Place = [250, 105];
export const SAVE_THE_RULE: Place = [322, 105];
