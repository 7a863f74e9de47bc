// What the game asks the site for.

/** @typedef {{reference: string, game: string, name: string, set_up: string}} Suggestion */

/** Its message is for the reader. */
export class Refusal extends Error {
  name = "Refusal";
}

/**
 * @param {string | undefined} path
 * @param {Record<string, string>} query
 */
async function ask(path, query) {
  const answer = await fetch(`${path}?${new URLSearchParams(query)}`, { credentials: "omit" }).catch(() => {
    throw new Refusal("The site could not be reached. Check your connection, and try again.");
  });
  if (answer.ok) return answer.json();
  const isExplained = answer.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Refusal(isExplained ? await answer.text() : "The site did not answer. Load the page again.");
}

/**
 * @param {HTMLElement} root
 * @param {string} reference
 * @returns {Promise<import("./choices.js").Jump>}
 */
export const askForJump = (root, reference) => ask(root.dataset.jumps, { of: reference });

/**
 * @param {HTMLElement} root
 * @param {string} words
 * @returns {Promise<Suggestion[]>}
 */
export const askForGames = (root, words) => ask(root.dataset.games, { q: words });
