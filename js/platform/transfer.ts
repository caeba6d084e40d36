// Files and the clipboard.

import { listen, make } from "./dom";
import type { Export, Request } from "../protocol/wire";

// Python states the limit and words the refusal. This only spares the wire a huge file.
const MOST_BYTES = 5_000_000;

export function receiveExport({ text, file }: Export): void {
  if (file === null) {
    void copy(text);
    return;
  }
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", "", { href: url, download: file }).click();
  URL.revokeObjectURL(url);
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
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
