// A copy of Python's memory once the package is imported, which spares later visits most of the
// start. It is made on the device, because it is larger than all the rest of the download.

// The worker's address changes with every part of the build, and so no other build reads this one.
const KEY = import.meta.url;
const NAME = `quadrangle snapshot ${new URL(".", KEY)}`;

export async function readSnapshot(): Promise<ArrayBuffer | undefined> {
  try {
    return await (await caches.match(KEY, { cacheName: NAME }))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/** In place of any other. With no bytes, none is kept. */
export async function keepSnapshot(bytes?: Uint8Array): Promise<void> {
  try {
    await caches.delete(NAME);
    if (bytes) await (await caches.open(NAME)).put(KEY, new Response(bytes as BodyInit));
  } catch {
    // Where storage is refused or full, the next start is only slower.
  }
}
