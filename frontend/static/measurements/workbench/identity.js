// A file's fingerprint and hash, by which the site recognises it.

const SAMPLE = 2 ** 16;
const MAX_BYTES_TO_HASH = 200 * 2 ** 20; // browsers hash only what they hold whole; sha256.js is for the rest

/** From its content, since a phone may give the same clip a new name and date. @param {File} file */
export async function fingerprint(file) {
  const sums = [];
  for (const start of [0, 0.25, 0.5, 0.75, 1].map((share) => Math.floor(share * Math.max(file.size - SAMPLE, 0)))) {
    const bytes = new Uint8Array(await file.slice(start, start + SAMPLE).arrayBuffer());
    sums.push((bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(16));
  }
  return [file.size, ...sums].join("-");
}

/** Empty where it cannot be had cheaply. @param {File} file */
export async function sha256(file) {
  if (!isSecureContext || file.size > MAX_BYTES_TO_HASH) return "";
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
