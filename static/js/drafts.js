// Keeps what is typed in POST forms in the browser's storage, and puts it back after a reload, a failed send or
// a new sign-in. tournament/web/forms/drafts.py says, by a cookie, when a form was saved.
// A draft belongs to its tab, and is dropped when its user goes elsewhere without sending it. A form with
// data-draft="name" keeps it even then, in every tab. Forms with a password or data-no-draft keep nothing.
(() => {
  /**
   * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
   * @typedef {object} Typed
   * @property {string} value
   * @property {string} was The stored value that it replaces.
   * @property {string} words The field's label and value, for when it cannot be put back.
   * @property {string} [sent] The token of the send that has not been acknowledged yet.
   * @typedef {{ at: number, path: string, key: string, seen: string, fields: Record<string, Typed> }} Draft
   */
  const PREFIX = "hanabi-draft:";
  const KEPT_MS = 12 * 3600_000;
  const MARKERS = ["csrfmiddlewaretoken", "form_key", "seen", "draft", "went_back"];
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("draft-notice"));

  // Back may load a filled form anew, under another key: tournament/web/forms/creations.py needs to know.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "back_forward")
    for (const key of document.querySelectorAll("input[name=form_key]"))
      key.insertAdjacentHTML("afterend", '<input type="hidden" name="went_back">');

  /** @type {Storage[]} */
  let storages;
  try {
    storages = [sessionStorage, localStorage];
  } catch {
    return; // Storage is blocked.
  }

  /** @type {(form: HTMLFormElement, name: string) => HTMLInputElement | null} */
  const marker = (form, name) => form.querySelector(`input[type=hidden][name=${name}]`);

  /** @type {(form: HTMLFormElement) => Field[]} */
  const fieldsOf = (form) =>
    /** @type {Field[]} */ ([...form.elements]).filter(
      (field) =>
        field.name && field.matches("textarea, select, input:not([type=hidden], [type=file], [type=submit])"),
    );

  // An unnamed form of buttons alone would be taken for the page's other form, and claim its draft.
  /** @param {HTMLFormElement} form */
  const keepsDrafts = (form) =>
    marker(form, "form_key") &&
    !("noDraft" in form.dataset) &&
    !form.querySelector("[type=password]") &&
    (form.dataset.draft || fieldsOf(form).length);

  /**
   * @param {Field} field
   * @returns {field is HTMLInputElement & { type: "checkbox" | "radio" }}
   */
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";

  /** @param {Field} field */
  function nameOf(field) {
    if (isTick(field)) return `${field.name}=${field.value}`;
    return `${field.name}#${[...document.getElementsByName(field.name)].indexOf(field)}`;
  }

  /** @type {(field: Field, when: "now" | "stored") => string} */
  function textOf(field, when) {
    const now = when === "now";
    if (isTick(field)) return (now ? field.checked : field.defaultChecked) ? "on" : "";
    if (!(field instanceof HTMLSelectElement))
      return now ? field.value : (field.dataset.unsaved ?? field.defaultValue);
    const chosen = [...field.options].filter((option) => (now ? option.selected : option.defaultSelected));
    return (
      chosen.map((option) => option.value).join("\n") || (!field.multiple && field.options[0]?.value) || ""
    );
  }

  /** @type {(field: Field, text: string) => void} */
  function fill(field, text) {
    if (isTick(field)) field.checked = Boolean(text);
    else if (!(field instanceof HTMLSelectElement)) field.value = text;
    else for (const option of field.options) option.selected = text.split("\n").includes(option.value);
  }

  /** @param {Field} field */
  function wordsOf(field) {
    const label = (field.getAttribute("aria-label") ?? field.labels?.[0]?.textContent ?? "").trim();
    if (isTick(field)) return `${field.checked ? "☑" : "☐"} ${label}`;
    const text = field instanceof HTMLSelectElement ? field.selectedOptions[0]?.text : field.value;
    return `${label.replace(/\*$/, "")} → ${text?.trim() || template.dataset.empty}`;
  }

  // A form is known by its page, its address and its hidden fields, which tell one row's form from another's.
  /** @type {(form: HTMLFormElement) => [Storage, string]} */
  function placeOf(form) {
    if (form.dataset.draft) return [localStorage, PREFIX + form.dataset.draft];
    const hidden = [...form.querySelectorAll("input")]
      .filter((input) => input.type === "hidden" && !MARKERS.includes(input.name))
      .map((input) => `${input.name}=${input.value.slice(0, 80)}`);
    const identity = [location.pathname, form.getAttribute("action"), form.getAttribute("id"), ...hidden];
    return [sessionStorage, PREFIX + identity.join(" ")];
  }

  /** Reads a draft, lets `edit` change it, and writes it back.
   * @type {(storage: Storage, name: string, edit: (draft: Draft) => void) => void} */
  function update(storage, name, edit) {
    try {
      const empty = { at: Date.now(), path: location.pathname, key: "", seen: "", fields: {} };
      const before = storage.getItem(name);
      const draft = JSON.parse(before ?? "null") ?? empty;
      edit(draft);
      const after = JSON.stringify(draft);
      if (!Object.keys(draft.fields).length) storage.removeItem(name);
      // Writing an unchanged draft could bring back one that another tab has just dropped.
      else if (after !== before) storage.setItem(name, after);
    } catch {
      // Storage is full. The typing is still in the page.
    }
  }

  /** @param {Event} event */
  function remember({ target }) {
    const { form, name } = /** @type {Field} */ (target);
    if (!form || !keepsDrafts(form)) return;
    update(...placeOf(form), (draft) => {
      Object.assign(draft, {
        at: Date.now(),
        key: marker(form, "form_key")?.value,
        seen: marker(form, "seen")?.value,
      });
      // Every field of that name, since choosing a radio button unticks another.
      for (const field of fieldsOf(form).filter((each) => each.name === name)) {
        const id = nameOf(field);
        const [value, was] = [textOf(field, "now"), draft.fields[id]?.was ?? textOf(field, "stored")];
        if (value === was) delete draft.fields[id];
        else draft.fields[id] = { value, was, words: wordsOf(field) };
      }
    });
  }

  // A resend keeps its token, so that the site recognises it as a repeat.
  /** @param {SubmitEvent} event */
  function markSent({ target }) {
    const form = /** @type {HTMLFormElement} */ (target);
    if (!keepsDrafts(form)) return;
    update(...placeOf(form), (draft) => {
      const typed = fieldsOf(form).flatMap((field) => {
        const entry = draft.fields[nameOf(field)];
        return entry?.value === textOf(field, "now") ? [entry] : [];
      });
      if (!typed.length) return;
      const token = typed[0].sent ?? crypto.getRandomValues(new Uint32Array(2)).join("x");
      for (const entry of typed) entry.sent = token;
      const input = Object.assign(document.createElement("input"), { type: "hidden", name: "draft" });
      (marker(form, "draft") ?? form.appendChild(input)).value = token;
    });
  }

  // Drops what was saved, what is old, and what its user walked away from.
  function prune() {
    const saved = [...document.cookie.matchAll(/(?:^|; )saved-(\w+)=/g)].map((found) => found[1]);
    const signsIn = document.querySelector("[type=password]");
    const used = new Set();
    const onPage = [...document.forms].filter(keepsDrafts).map((form) => placeOf(form)[1]);
    for (const storage of storages)
      for (const name of Object.keys(storage).filter((each) => each.startsWith(PREFIX)))
        update(storage, name, (draft) => {
          const ownTab = storage === sessionStorage && !signsIn;
          // The site has answered a POST with a page, such as a preview or the form with its errors.
          const answered = ownTab && template.dataset.answered;
          const left = answered ? !onPage.includes(name) : ownTab && draft.path !== location.pathname;
          for (const [id, entry] of Object.entries(draft.fields)) {
            const isSaved = entry.sent !== undefined && saved.includes(entry.sent);
            if (isSaved) used.add(entry.sent);
            if (answered) delete entry.sent;
            if (isSaved || (left && !entry.sent) || Date.now() - draft.at > KEPT_MS) delete draft.fields[id];
          }
        });
    // The cookie lingers, since this tab's change to the storage reaches the other tabs a little late.
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure context.
    for (const token of used) document.cookie = `saved-${token}=1; path=/; max-age=60; samesite=lax`;
  }

  /** @param {string | undefined} seen */
  const storedFields = (seen) => JSON.stringify(JSON.parse(seen || "{}").fields);

  // Typing never goes back over a value that someone has changed since: it is shown beside the form instead.
  /** @param {HTMLFormElement} form */
  function restore(form) {
    update(...placeOf(form), (draft) => {
      const fields = new Map(fieldsOf(form).map((field) => [nameOf(field), field]));
      const leftOut = [];
      let restored = false;
      for (const [id, { value, was, words }] of Object.entries(draft.fields)) {
        const field = fields.get(id);
        const stored = field && textOf(field, "stored");
        if (field && stored === was) {
          fill(field, value);
          field.closest("details:not(.menu)")?.setAttribute("open", "");
        } else if (stored === value) delete draft.fields[id];
        else leftOut.push(words);
        restored ||= stored === was;
      }
      const [key, seen] = [marker(form, "form_key"), marker(form, "seen")];
      // With its old markers, a form whose first answer was lost is not saved twice.
      const wasSent = !form.dataset.draft && Object.values(draft.fields).some((entry) => entry.sent);
      if (wasSent && key && seen && storedFields(seen.value) === storedFields(draft.seen))
        [key.value, seen.value] = [draft.key, draft.seen];
      if (restored || leftOut.length) announce(form, restored, leftOut);
    });
  }

  /** @type {(form: HTMLFormElement, restored: boolean, leftOut: string[]) => void} */
  function announce(form, restored, leftOut) {
    const notice = /** @type {Element} */ (template.content.firstElementChild?.cloneNode(true));
    const [storage, name] = placeOf(form);
    if (!restored) notice.querySelector("[data-restored]")?.remove();
    if (!leftOut.length) notice.querySelector("[data-left-out]")?.remove();
    const items = leftOut.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    notice.querySelector("ul")?.replaceChildren(...items);
    notice.querySelector("button")?.addEventListener("click", () => {
      storage.removeItem(name);
      for (const field of fieldsOf(form)) fill(field, textOf(field, "stored"));
      notice.remove();
    });
    // Outside the live parts of the page, which an update would take it out of.
    document.getElementById("messages")?.after(notice);
    form.closest("details")?.setAttribute("open", "");
  }

  document.addEventListener("input", remember);
  document.addEventListener("submit", markSent, true);
  document.addEventListener("live:update", prune);
  prune();
  // A page that answers a POST already holds that form's typing, but not the typing of another round's form.
  /** @param {HTMLFormElement} form */
  const isBlank = (form) =>
    form.dataset.draft && fieldsOf(form).every((field) => textOf(field, "now") === textOf(field, "stored"));
  for (const form of document.forms)
    if (keepsDrafts(form) && (!template.dataset.answered || isBlank(form))) restore(form);
})();
