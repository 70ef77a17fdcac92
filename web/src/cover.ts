/** The little that the page itself shows: progress while it loads, and warnings about storage. */

export function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** With no share that is done, the bar only shows that something is going on. */
export function showProgress(words: string, share?: number): void {
  element("stage").textContent = words;
  if (share === undefined) element("progress").removeAttribute("value");
  else element<HTMLProgressElement>("progress").value = share;
}

export function showFailure(words: string): void {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("stage").textContent = words;
}

export function uncover(): void {
  element("cover").hidden = true;
  element("table").focus();
}

/** `rescue` is offered beside it. */
export function warn(words: string, rescue?: () => void): void {
  element("trouble").textContent = words;
  element("warning").hidden = false;
  element("rescue").hidden = !rescue;
  element("rescue").onclick = rescue ?? null;
  element("dismiss").onclick = () => {
    element("warning").hidden = true;
  };
}
