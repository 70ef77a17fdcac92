/** Where things are in a window of 1366 x 768, for more than one file of tests. */

import type { Place } from "./tab";

export const AUTOSAVES = "/vedette/autosaves";

export const CONTINUE: Place = [190, 155];
export const TO_BATTLE: Place = [1116, 740];
export const END_MOVE: Place = [1245, 22];
/** As First Battle begins. */
export const HUSSARS: Place = [750, 546];
