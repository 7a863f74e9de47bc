// Swagger UI leaves each parameter's menu without a name for screen readers.

new MutationObserver(() => {
  for (const menu of document.querySelectorAll("[data-param-name] select:not([aria-label])")) {
    menu.setAttribute("aria-label", menu.closest("[data-param-name]")?.getAttribute("data-param-name") ?? "");
  }
}).observe(document.body, { childList: true, subtree: true });
