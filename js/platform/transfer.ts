// Files, the clipboard and the system's share sheet.

import { listen, make } from "./dom";
import type { Export, Request } from "../protocol/wire";

// Python states the limit and words the refusal. This only spares the wire a huge file.
const MOST_BYTES = 5_000_000;

export function receiveExport({ text, file }: Export): void {
  if (!file) return print(text);
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", "", { href: url, download: file }).click();
  URL.revokeObjectURL(url);
}

/** From a frame that runs no script. It stays until the next, as some browsers print later. */
function print(html: string): void {
  document.querySelector(".qw-printed")?.remove();
  const frame = make("iframe", "qw-printed", {
    sandbox: "allow-same-origin allow-modals",
    srcdoc: html,
    style: "position:fixed;width:0;height:0;border:0;visibility:hidden",
  });
  listen(frame, "load", () => frame.contentWindow?.print());
  document.body.append(frame);
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export const canShare = (): boolean => "share" in navigator;

/** False if the sheet was refused, as in some frames. To close it unused is no failure. */
export async function share(link: string): Promise<boolean> {
  try {
    // With no address before it, a link would be taken for a place in the notebook's own page.
    await navigator.share(link.startsWith("#") ? { text: link } : { url: link });
    return true;
  } catch (error) {
    return (error as Error).name === "AbortError";
  }
}

export function fileInput(send: (request: Request) => void): HTMLInputElement {
  const input = make("input", "", {
    type: "file",
    accept: ".json,.txt,.toml,.csv,.tsv,application/json,text/plain",
    hidden: "",
  });
  listen(input, "change", () => {
    const file = input.files?.[0];
    if (!file) return;
    // As bytes, so that Python tells the encoding just as it does for Game.load.
    const reader = new FileReader();
    reader.onloadend = () => {
      const data = String(reader.result).split("base64,")[1] ?? "";
      send({ kind: "open", size: file.size, data });
      input.value = "";
    };
    reader.readAsDataURL(file.size > MOST_BYTES ? new Blob() : file);
  });
  return input;
}
