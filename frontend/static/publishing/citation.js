// Puts the reader's own date in each citation, and works every button that has `data-copy`.

const MLA_MONTHS = "Jan. Feb. Mar. Apr. May June July Aug. Sept. Oct. Nov. Dec.".split(" ");

/**
 * @param {Date} day
 * @param {string | undefined} style
 */
function written(day, style) {
  const month = day.toLocaleString("en", { month: "long" });
  if (style === "apa" || style === "chicago") return `${month} ${day.getDate()}, ${day.getFullYear()}`;
  return `${day.getDate()} ${style === "mla" ? MLA_MONTHS[day.getMonth()] : month} ${day.getFullYear()}`;
}

/** @param {HTMLElement} button */
async function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  const status = button.parentElement?.querySelector("[role=status]");
  if (!source || !status) return;
  try {
    await navigator.clipboard.writeText(source.textContent?.trim() ?? "");
    status.textContent = "Copied.";
  } catch {
    // A site served without TLS has no clipboard.
    getSelection()?.selectAllChildren(source);
    status.textContent = "Selected: press Ctrl+C or ⌘C to copy.";
  }
}

/** @param {ParentNode} root */
export function enableCopying(root) {
  for (const button of root.querySelectorAll("button")) {
    if (!button.dataset.copy) continue;
    button.hidden = false;
    button.addEventListener("click", () => copy(button));
  }
}

// The server's day may not be the reader's.
const today = new Date();
for (const time of document.querySelectorAll("time")) {
  if (!time.dataset.accessed) continue;
  time.textContent = written(today, time.dataset.accessed);
  time.dateTime = new Date(today.getTime() - today.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
enableCopying(document);
