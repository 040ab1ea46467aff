// Keeping worksheets in the browser. Each has a key of its own, and no tab writes over what another has written.

import { notify } from "./dom";
import { readSheet, type Sheet } from "./sheet";

const PREFIX = "cgt.sheet.";
const LAST = "cgt.last";
const ADVICE = "Download the worksheet, or share it as a link, to keep it.";

export interface Stored {
  key: string;
  /** Or else why it cannot be opened. */
  sheet: Sheet | string;
}

/** Merely to name a storage throws where it is blocked. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    notify("storage", `This browser blocks the page's storage, so your work is not kept. ${ADVICE}`);
  }
}

function newKey(): string {
  return `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** Newest first. */
export function storedSheets(): Stored[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys.sort().reverse().map((key) => {
    try {
      return { key, sheet: readSheet(localStorage.getItem(key) ?? "") };
    } catch (error) {
      return { key, sheet: (error as Error).message };
    }
  });
}

export function lastKey(): string | null | undefined {
  return attempt(() => sessionStorage.getItem(LAST) ?? localStorage.getItem(LAST));
}

export function forget(key: string): void {
  attempt(() => localStorage.removeItem(key));
}

/** The worksheet that this tab has open. One that nobody has changed is not stored. */
export class OpenSheet {
  static onStored = (): void => undefined;
  private seen: string | null;
  private saved: string;
  isUnsaved = false;

  constructor(readonly sheet: Sheet, public key = newKey()) {
    this.seen = attempt(() => localStorage.getItem(key)) ?? null;
    this.saved = JSON.stringify(sheet);
    if (this.seen) attempt(() => this.remember());
  }

  private remember(): void {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST, this.key);
  }

  save(): void {
    if (JSON.stringify(this.sheet) === this.saved) return;
    this.isUnsaved = true;
    const stored = attempt(() => localStorage.getItem(this.key));
    if (stored === undefined) return;
    if (stored !== null && stored !== this.seen) {
      [this.key, this.sheet.title] = [newKey(), `${this.sheet.title} (copy)`];
      notify("copy", "Another tab has changed this worksheet, so this tab goes on in a copy. Both are under Open.");
    }
    try {
      const json = JSON.stringify(this.sheet);
      localStorage.setItem(this.key, json);
      [this.seen, this.saved, this.isUnsaved] = [json, json, false];
      this.remember();
      OpenSheet.onStored();
      notify("storage", "");
    } catch {
      notify("storage", `The browser's storage is full, so your latest changes are not kept. ${ADVICE}`);
    }
  }
}
