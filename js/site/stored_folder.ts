// Python's records folder, which is only memory, kept in step with its copy in IndexedDB.
//
// Python runs inside one transaction of that store. So tabs take turns, each starts from what the
// last one wrote, and a tab that is closed half way leaves the copy as it was.

import { answerTo, begin, CHUNK, chunksOf, readFile } from "./store";

/** What is used of Emscripten's file system. */
export interface Files {
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
  stat(path: string): { mtime: Date };
  utime(path: string, accessed: number, modified: number): void;
}

interface Listing {
  revision: string;
  names: string[];
}

const LISTING = "listing";

export class StoredFolder {
  // The files as the store had them at this revision.
  #stored = new Map<string, Uint8Array>();
  #revision: string | undefined;

  constructor(
    private files: Files,
    private path: string,
  ) {}

  /** Runs `work` once, whatever the store does. True if the store now has what it wrote. */
  async change(work: (writtenElsewhere: boolean) => void): Promise<boolean> {
    let store: IDBObjectStore, writtenElsewhere: boolean;
    try {
      store = await begin("readwrite");
      writtenElsewhere = await this.#load(store);
    } catch {
      work(false);
      return false;
    }
    work(writtenElsewhere);
    return this.#save(store).then(
      () => true,
      () => false,
    );
  }

  async #load(store: IDBObjectStore): Promise<boolean> {
    const listing: Listing | undefined = await answerTo(store.get(LISTING));
    if (listing?.revision === this.#revision) return false;
    const stored = new Map<string, Uint8Array>();
    for (const name of listing?.names ?? []) stored.set(name, await readFile(store, name));
    for (const name of this.#names()) this.files.unlink(this.#at(name));
    for (const [name, bytes] of stored) this.files.writeFile(this.#at(name), bytes);
    this.#noteStored(stored, listing?.revision);
    return true;
  }

  async #save(store: IDBObjectStore): Promise<void> {
    const [names, now] = [this.#names(), new Map<string, Uint8Array>()];
    for (const name of names) {
      const [path, before] = [this.#at(name), this.#stored.get(name)];
      const isUntouched = before && !this.files.stat(path).mtime.getTime();
      now.set(name, isUntouched ? before : this.files.readFile(path));
    }
    const changed = [...new Set([...names, ...this.#stored.keys()])].filter(
      (name) => now.get(name) !== this.#stored.get(name),
    );
    if (!changed.length) return;
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = reject;
      try {
        for (const name of changed)
          writeChanges(store, name, this.#stored.get(name), now.get(name));
        store.put({ revision, names } satisfies Listing, LISTING);
      } catch {
        store.transaction.abort();
      }
    });
    this.#noteStored(now, revision);
  }

  /** A time of 0 marks a file as stored, until Python next writes to it. */
  #noteStored(stored: Map<string, Uint8Array>, revision: string | undefined): void {
    [this.#stored, this.#revision] = [stored, revision];
    for (const name of stored.keys()) this.files.utime(this.#at(name), 0, 0);
  }

  #names(): string[] {
    return this.files.readdir(this.path).filter((name) => name !== "." && name !== "..");
  }

  #at(name: string): string {
    return `${this.path}/${name}`;
  }
}

/** Only the chunks that differ, so that a move costs little however large the records grow. */
function writeChanges(
  store: IDBObjectStore,
  name: string,
  before: Uint8Array = new Uint8Array(),
  now: Uint8Array = new Uint8Array(),
): void {
  const count = Math.ceil(now.length / CHUNK);
  for (let number = 0; number < count; number++) {
    const [start, end] = [number * CHUNK, (number + 1) * CHUNK];
    const chunk = now.slice(start, end);
    if (indexedDB.cmp(chunk, before.slice(start, end))) store.put(chunk, [name, number]);
  }
  if (before.length > count * CHUNK) store.delete(chunksOf(name, count));
}
