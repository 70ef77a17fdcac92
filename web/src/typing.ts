/**
 * The keyboard of a touch screen. It opens only for a field of the page's own, so an unseen one stands in for the
 * program's, and passes on what is typed as keys. bevy_egui has such a field, but it hears nothing on an iPad or a
 * laptop, and cannot wake a sleeping table.
 */

import { element } from "./cover";

/** Backspace tells of itself only by deleting, so the field starts with something to delete. */
const FILLER = " ".repeat(500);
const MODIFIERS = ["Control", "Meta"];
const COMMANDS = /^(Enter|Escape|Tab|Delete|Home|End|Arrow\w+)$/;

export class Typing {
  private readonly field = element("typing") as HTMLInputElement;
  private readonly table = element("table");
  private passedOn = [...FILLER];
  private isWanted = false;
  private isByTouch = false;

  constructor() {
    const early = { capture: true };
    addEventListener("pointerdown", (touch) => this.follow(touch), early);
    // Safari opens its keyboard only while a touch is being answered.
    addEventListener("touchend", () => this.open(), early);
    // The program must not think that its window has been left.
    addEventListener("blur", (blur) => blur.relatedTarget === this.field && blur.stopPropagation(), early);
    this.field.addEventListener("input", () => this.passOnTheChange());
    this.field.addEventListener("keydown", (press) => this.passOnACommand(press));
    for (const kind of ["keydown", "keyup", "paste"]) this.field.addEventListener(kind, (it) => it.stopPropagation());
  }

  /** Whether one of the program's text fields has the keyboard. */
  setTyping = (isTyping: boolean): void => {
    if (isTyping === this.isWanted) return;
    this.isWanted = isTyping;
    if (isTyping) this.open();
    else if (document.activeElement === this.field) this.table.focus();
  };

  /** The field goes where the finger is, so that the browser scrolls that place clear of the keyboard. */
  private follow(touch: PointerEvent): void {
    this.isByTouch = touch.pointerType !== "mouse";
    this.field.style.top = `${touch.clientY}px`;
  }

  private open(): void {
    if (!this.isWanted || !this.isByTouch) return;
    [this.field.value, this.passedOn] = [FILLER, [...FILLER]];
    this.field.focus();
    this.field.setSelectionRange(FILLER.length, FILLER.length);
  }

  /** A keyboard may rewrite a whole word as it corrects it. */
  private passOnTheChange(): void {
    const now = [...this.field.value];
    const differs = this.passedOn.findIndex((letter, nth) => letter !== now[nth]);
    const kept = differs < 0 ? this.passedOn.length : differs;
    for (const key of [...this.passedOn.slice(kept).fill("Backspace"), ...now.slice(kept)]) this.strike(key);
    this.passedOn = now;
  }

  /** A key that is no text goes to the table, and so do all that follow it. */
  private passOnACommand(press: KeyboardEvent): void {
    const isHeld = MODIFIERS.includes(press.key);
    if (!isHeld && !COMMANDS.test(press.key)) return;
    press.preventDefault();
    this.table.focus();
    if (isHeld) this.table.dispatchEvent(new KeyboardEvent("keydown", press));
    else this.strike(press.key);
  }

  private strike(key: string): void {
    for (const kind of ["keydown", "keyup"]) this.table.dispatchEvent(new KeyboardEvent(kind, { key }));
  }
}
