/** Which files each tab has open. The program cannot wait to ask, so the other tabs' claims are kept at hand. */

export class Claims {
  private readonly own = new Map<string, () => void>();
  private readonly tabs = new BroadcastChannel("vedette claims");
  private others = new Set<string>();

  async open(): Promise<void> {
    this.tabs.onmessage = () => this.refresh();
    addEventListener("focus", () => this.refresh());
    await this.refresh();
  }

  claim = (path: string): boolean => {
    if (this.others.has(path) || this.own.has(path)) return false;
    const released = new Promise<void>((release) => this.own.set(path, release));
    const hold = (): Promise<void> => {
      this.tabs.postMessage(null);
      return released;
    };
    const tell = (): void => this.tabs.postMessage(null);
    navigator.locks?.request(path, hold).then(tell, tell);
    return true;
  };

  release = (path: string): void => {
    this.own.get(path)?.();
    this.own.delete(path);
  };

  /** A browser with no locks grants every claim. The keeper still lets no tab write over another. */
  private async refresh(): Promise<void> {
    const locks = await navigator.locks?.query().catch(() => undefined);
    const names = locks?.held?.map((lock) => lock.name ?? "") ?? [];
    this.others = new Set(names.filter((name) => !this.own.has(name)));
  }
}
