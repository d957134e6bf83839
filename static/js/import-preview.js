// Redraws the preview of an import as soon as a column or an answer changes. Without this script, or when
// the request fails, the "Update the preview" button does it.
(() => {
  const TIMEOUT_MS = 30_000;
  const form = /** @type {HTMLFormElement} */ (document.getElementById("preview"));
  const fallback = /** @type {HTMLElement} */ (document.getElementById("update-preview"));
  const failure = /** @type {HTMLElement} */ (document.getElementById("preview-failed"));
  let latest = 0;

  /** Parts are replaced whole, so that each field shows the site's value. @param {Document} page */
  function redraw(page) {
    const focused = document.activeElement;
    const top = focused?.getBoundingClientRect().top ?? 0;
    for (const part of form.querySelectorAll("[data-redrawn]")) {
      part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
    }
    const same = focused?.id ? document.getElementById(focused.id) : null;
    if (!same) return;
    same.focus({ preventScroll: true });
    scrollBy(0, same.getBoundingClientRect().top - top);
  }

  async function fetchPreview() {
    const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
    try {
      const answer = await hanabiFetch(form.action, { method: "POST", body, timeoutMs: TIMEOUT_MS });
      const page = new DOMParser().parseFromString(answer.text, "text/html");
      return answer.ok && page.getElementById("preview") ? page : null;
    } catch {
      return null;
    }
  }

  form.addEventListener("change", async () => {
    const turn = ++latest;
    form.classList.add("is-updating");
    const page = await fetchPreview();
    if (turn !== latest) return;
    form.classList.remove("is-updating");
    fallback.hidden = failure.hidden = page !== null;
    if (page) redraw(page);
    else failure.scrollIntoView({ block: "nearest" });
  });
  // A link would come back without the file, which only this form holds.
  for (const link of document.querySelectorAll(".languages a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      form.action = /** @type {HTMLAnchorElement} */ (link).href;
      form.submit();
    });
  }
  fallback.hidden = true;
})();
