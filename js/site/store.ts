// The app's IndexedDB. It holds files in chunks, each under the key [name, number].

export const CHUNK = 65_536;
const STORE = "files";

// One host may serve several copies of the app, and each keeps its own records.
const NAME = `quadrangle ${new URL(".", import.meta.url).pathname}`;
let database: IDBDatabase | undefined;

export async function begin(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  try {
    if (database) return database.transaction(STORE, mode).objectStore(STORE);
  } catch {
    // A browser may close the connection of a page that has been in the background.
  }
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const opened = (database = await answerTo(opening));
  opened.onversionchange = () => opened.close();
  return opened.transaction(STORE, mode).objectStore(STORE);
}

export function answerTo<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function chunksOf(name: string, from = 0): IDBKeyRange {
  return IDBKeyRange.bound([name, from], [name, Infinity]);
}

export async function readFile(store: IDBObjectStore, name: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = await answerTo(store.getAll(chunksOf(name)));
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.forEach((chunk, number) => bytes.set(chunk, number * CHUNK));
  return bytes;
}
