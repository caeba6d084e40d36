// What a key press is called here, whatever the keyboard's layout.

const BY_PLACE: Record<string, string> = { Minus: "-", Equal: "=" };

/** Letters are in lower case. One of another alphabet goes by the Latin letter on the same key. */
export function nameOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (/^([a-z\d?+])$/i.test(key)) return key.toLowerCase();
  // On a French keyboard the top row has its digits only with Shift.
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  if (/^[ -~]+$/.test(key) && key !== "Dead") return key;
  return /^Key.$/.test(code) ? code.slice(-1).toLowerCase() : (BY_PLACE[code] ?? key);
}
