// What outlasts a reload of this tab. A browser may refuse to keep anything, which costs only that.

/** @param {string} key @param {unknown} value null forgets it */
export function remember(key, value) {
  try {
    sessionStorage.setItem(`hangtime-${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`hangtime-${key}`) ?? "null");
  } catch {
    return null;
  }
}
