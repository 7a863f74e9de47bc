// Swagger UI leaves each parameter's menu without a name, and its scrolling answers out of a keyboard's reach.

new MutationObserver(() => {
  for (const menu of document.querySelectorAll("[data-param-name] select:not([aria-label])")) {
    menu.setAttribute("aria-label", menu.closest("[data-param-name]")?.getAttribute("data-param-name") ?? "");
  }
  for (const answer of document.querySelectorAll("pre:not([tabindex])")) answer.setAttribute("tabindex", "0");
}).observe(document.body, { childList: true, subtree: true });
