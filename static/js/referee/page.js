// What the pages of referees' and tables' phones share: finding elements, reading a form, ignoring a double
// tap, and staying on the page while there is no network, since a page that is left would not come back.
window.hanabiPage = (() => {
  const DOUBLE_TAP_MS = 400;
  const MESSAGE_MS = 30_000;
  // An entry has a key of its own, so the markers that make other forms safe to repeat stay out of it.
  const MARKERS = ["csrfmiddlewaretoken", "form_key", "seen", "draft", "key"];

  /** @type {typeof hanabiPage.find} */
  const find = (selector, within = document) => /** @type {never} */ (within.querySelector(selector));

  /** @type {typeof hanabiPage.findAll} */
  const findAll = (selector, within = document) =>
    /** @type {never} */ ([...within.querySelectorAll(selector)]);

  /** @type {typeof hanabiPage.field} */
  const field = (form, name) => find(`[name="${name}"]`, form);

  /** @type {typeof hanabiPage.fieldsOf} */
  function fieldsOf(form) {
    const sent = [...new FormData(form)].filter(([name]) => !MARKERS.includes(name));
    return Object.fromEntries(sent.map(([name, value]) => [name, String(value)]));
  }

  // What comes up under a finger must not take its second tap.
  function settle() {
    document.body.classList.add("settling");
    setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
  }

  /** @param {Event} event */
  function stayIfOffline(event) {
    const target = /** @type {Element} */ (event.target);
    const leaves = event.type === "submit" || target.closest("a[href]:not(.skip-link)");
    if (!leaves || event.defaultPrevented || find("#live").dataset.state !== "down") return;
    event.preventDefault();
    find("#needs-network").hidden = false;
    find("#needs-network").scrollIntoView({ block: "nearest" });
  }

  // On the body's parent, so that the listeners of the other scripts, on the body or below, come first.
  for (const type of ["click", "submit"]) document.documentElement.addEventListener(type, stayIfOffline);
  document.addEventListener("live:state", ({ detail }) => {
    if (detail === "up") find("#needs-network").hidden = true;
  });
  // The answer to a button, such as "Table 3 is expecting you", is soon out of date.
  setTimeout(() => {
    if (!document.body.classList.contains("at-table")) find("#messages .alert-success")?.remove();
  }, MESSAGE_MS);
  return { find, findAll, field, fieldsOf, settle };
})();
