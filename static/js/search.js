// An <input data-search="SELECTOR"> hides the matching elements whose text lacks what was typed.
(() => {
  /** Lower case, with no accent. @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

  /** The element's text, with a space between neighbouring cells. @param {Element} row */
  function textOf(row) {
    const nodes = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    let text = "";
    while (nodes.nextNode()) text += ` ${nodes.currentNode.textContent}`;
    return plain(text);
  }

  /**
   * One pattern for each word. A number goes with the word before it, so that "team 1" is not any team at
   * table 1. If `whole`, 1 does not match 12.
   * @param {string} typed
   * @param {boolean} whole
   */
  function patterns(typed, whole) {
    const terms = plain(typed).match(/\S+(?:\s+\d+(?!\S))*/g) ?? [];
    return terms.map((term) => {
      const source = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\p{L}*[^\\p{L}\\d]*");
      const start = whole && /^\d/.test(term) ? "(^|\\D)" : "";
      const end = whole && /\d$/.test(term) ? "(?!\\d)" : "";
      return new RegExp(start + source + end, "u");
    });
  }

  /** @param {HTMLInputElement} input */
  function filter(input) {
    input.closest(".search")?.removeAttribute("hidden");
    const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(input.dataset.search ?? "")]);
    const texts = rows.map(textOf);
    /** @param {RegExp[]} wanted */
    const matches = (wanted) => texts.map((text) => wanted.every((pattern) => pattern.test(text)));
    const exact = matches(patterns(input.value, true));
    // Nothing may match only because a number is still being typed.
    const found = exact.includes(true) ? exact : matches(patterns(input.value, false));
    rows.forEach((row, index) => {
      row.hidden = !found[index];
    });
    document.getElementById("no-match")?.toggleAttribute("hidden", !rows.length || found.includes(true));
  }

  function filterAll() {
    for (const input of document.querySelectorAll("input")) if (input.dataset.search) filter(input);
  }

  document.addEventListener("input", filterAll);
  document.addEventListener("live:update", filterAll);
  filterAll();
})();
