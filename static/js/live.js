// Keeps every [data-live] element as the server has it, in place, so focus, scroll and open panels survive.
// Fires "live:update" after each change and "live:state" after each poll; "live:poll" asks for one now.
// A form with data-in-place is sent without leaving the page. An element with data-typing stands still while
// someone types in it, all but its [data-meanwhile] parts.
(() => {
  const PATIENCE_MS = 6000;
  const status = document.getElementById("live");
  const FIELDS = "input:not([type=hidden]), select, textarea";
  const held = new Set();
  let asked = 0;
  let shown = 0;
  let polling = false;

  const buildOf = (tag) => tag.split(".")[0];
  // A field with data-unsaved is empty unless it was typed in, even if the server has sent the typing back.
  const isEdited = (field) => field.value !== ("unsaved" in field.dataset ? "" : (field.defaultValue ?? ""));
  const isTypedIn = (node) =>
    [...node.querySelectorAll(FIELDS)].some((field) => field === document.activeElement || isEdited(field));

  const callbacks = {
    beforeNodeMorphed(node) {
      if (node.nodeType !== Node.ELEMENT_NODE) return !node.parentElement?.matches("[data-clock]");
      if (node.matches("[data-typing]") && isTypedIn(node)) held.add(node);
      return !held.has(node);
    },
    // The browser, or a script of ours, owns these attributes.
    beforeAttributeUpdated: (name) => !["open", "style", "data-state", "aria-pressed"].includes(name),
  };

  function apply(text, turn, regions = "[data-live]") {
    const page = new DOMParser().parseFromString(text, "text/html");
    const fresh = page.getElementById("live");
    if (!fresh) return "shutOut";
    if (turn < shown) return "up";
    shown = turn;
    // A new release may need new scripts. A staff page may hold typing, so its user reloads it.
    if (buildOf(fresh.dataset.tag) !== buildOf(status.dataset.tag) && !document.querySelector("form"))
      location.reload();
    status.dataset.tag = fresh.dataset.tag;
    const update = (region) => {
      const next = page.getElementById(region.id);
      if (next) Idiomorph.morph(region, next.cloneNode(true), { callbacks });
    };
    held.clear();
    document.querySelectorAll(regions).forEach(update);
    for (const node of held) node.querySelectorAll("[data-meanwhile]").forEach(update);
    document.dispatchEvent(new Event("live:update"));
    return "up";
  }

  function report(state) {
    if (status.dataset.state !== state) {
      status.dataset.state = state;
      status.hidden = false;
      status.textContent = status.dataset[state];
      status.classList.toggle("state-danger", state !== "up");
      status.classList.toggle("state-ok", state === "up");
    }
    document.dispatchEvent(new CustomEvent("live:state", { detail: state }));
  }

  async function ask(address, options, regions) {
    const turn = ++asked;
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(address, { cache: "no-store", signal: abort.signal, ...options });
      if (response.status === 304) return "up";
      if (response.status === 403) return "shutOut";
      return response.ok ? apply(await response.text(), turn, regions) : "down";
    } catch {
      return "down";
    } finally {
      clearTimeout(timer);
    }
  }

  async function poll() {
    if (polling || document.hidden) return;
    polling = true;
    const address = new URL(status.dataset.source || location.pathname, location.href);
    address.searchParams.set("lang", document.documentElement.lang);
    const behind = [...held].some((node) => !isTypedIn(node));
    report(await ask(address, { headers: behind ? {} : { "If-None-Match": status.dataset.tag } }));
    polling = false;
  }

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (!("inPlace" in form.dataset) || event.defaultPrevented) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.set(submitter.name, submitter.value);
    const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    report(await ask(address, { method: "POST", body }, "[data-live], #messages"));
  });

  for (const name of ["visibilitychange", "live:poll"]) document.addEventListener(name, poll);
  for (const name of ["online", "pageshow"]) addEventListener(name, poll);
  setInterval(poll, status.dataset.seconds * 1000);
})();
