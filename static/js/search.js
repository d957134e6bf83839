// An <input data-search="SELECTOR"> hides the matching elements whose text lacks what was typed.
(() => {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

  function filter() {
    for (const input of document.querySelectorAll("input[data-search]")) {
      input.closest("[hidden]")?.removeAttribute("hidden");
      const words = plain(input.value).split(/\s+/).filter(Boolean);
      const rows = [...document.querySelectorAll(input.dataset.search)];
      for (const row of rows) row.hidden = !words.every((word) => plain(row.textContent).includes(word));
      document.getElementById("no-match").hidden = !rows.length || rows.some((row) => !row.hidden);
    }
  }

  document.addEventListener("input", filter);
  document.addEventListener("live:update", filter);
  filter();
})();
