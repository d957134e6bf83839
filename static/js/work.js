// Behaviour that all staff pages share: confirmations, double-click protection, length limits, menus, copying.
// Listeners sit on the document, so swapped-in content needs no setup. Nothing here needs a secure context,
// since a venue's laptop serves plain HTTP.
(() => {
  const RESEND_DELAY_MS = 8000;
  const SLOW_FORM_MS = 60_000;
  const DOUBLE_CLICK_MS = 700;
  const COPIED_NOTICE_MS = 2000;
  const MENU_GAP = 6;
  /** @type {HTMLFormElement | null} */
  let confirmedForm = null;
  /** @type {HTMLButtonElement | null} */
  let pressed = null;

  /** @type {(within: ParentNode, selector: string) => HTMLElement} */
  const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

  // Polyfill for event.submitter, which iOS lacks before 15.4. Enter in a field clicks the default button.
  /** @param {SubmitEvent} event */
  function nameSubmitter(event) {
    if (!event.submitter && pressed?.form === event.target)
      Object.defineProperty(event, "submitter", { value: pressed });
  }

  /** @param {Element} target */
  function notePress(target) {
    const button = /** @type {HTMLButtonElement | null} */ (target.closest("button, input"));
    pressed = button?.type === "submit" ? button : null;
    setTimeout(() => {
      pressed = null;
    });
  }

  // In place of requestSubmit, which iOS lacks before 16.
  /** @type {(form: HTMLFormElement, button: HTMLElement | null) => void} */
  function submitWith(form, button) {
    const spare = form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
    (button ?? spare).click();
    spare.remove();
  }

  /** @type {(question: string, button: HTMLElement | null, proceed: () => void) => void} */
  function ask(question, button, proceed) {
    const dialog = /** @type {HTMLDialogElement | null} */ (document.getElementById("confirmation"));
    if (!dialog?.showModal) {
      // Deferred, since a form ignores a submission made during its own submit event.
      if (window.confirm(question)) setTimeout(proceed);
      return;
    }
    const risky = Boolean(button?.matches(".btn-danger, .btn-outline-danger, .danger"));
    find(dialog, "#confirmation-question").textContent = question;
    find(dialog, "[data-answer=yes]").classList.toggle("btn-danger", risky);
    dialog.onclick = ({ target }) => {
      const { answer } = /** @type {HTMLElement} */ (target).dataset;
      if (!answer || !dialog.open) return;
      dialog.close();
      if (answer === "yes") proceed();
    };
    dialog.showModal();
  }

  /** @param {SubmitEvent} event */
  function confirmFirst(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { submitter } = event;
    const question = submitter?.dataset.confirm ?? form.dataset.confirm;
    if (!question || form === confirmedForm) return;
    event.preventDefault();
    event.stopPropagation();
    ask(question, submitter, () => {
      confirmedForm = form;
      try {
        submitWith(form, submitter);
      } finally {
        confirmedForm = null;
      }
    });
  }

  // Ignores a second submission. Buttons stay enabled, or the one pressed would not be sent. The form is freed
  // after a while, since a download or a lost connection leaves the page in place.
  /** @param {SubmitEvent} event */
  function sendOnce(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    // Not form.method, which a field called "method" would hide.
    const posts = form.getAttribute("method")?.toLowerCase() === "post";
    if (event.defaultPrevented || !posts || "repeatable" in form.dataset) return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(
      () => form.removeAttribute("aria-busy"),
      form.querySelector(".busy") ? SLOW_FORM_MS : RESEND_DELAY_MS,
    );
  }

  // A browser silently cuts pasted text at maxlength. So the limit is lifted as text goes in, and a value that
  // is too long stops the form with a message.
  /** @param {Event} event */
  function checkLength({ target: field }) {
    const { tooLong } = document.body.dataset;
    if (!tooLong || !(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    if (field.maxLength > 0) field.dataset.limit = String(field.maxLength);
    const { limit } = field.dataset;
    if (!limit) return;
    field.removeAttribute("maxlength");
    const { length } = [...field.value.trim()];
    const message = tooLong.replace("LENGTH", String(length)).replace("LIMIT", limit);
    field.setCustomValidity(length > Number(limit) ? message : "");
  }

  // execCommand is the only way to the clipboard over plain HTTP. If it fails, the text is left selected.
  /** @param {HTMLElement} button */
  function copy(button) {
    /** @type {HTMLInputElement} */ (find(document, button.dataset.copy ?? "")).select();
    if (!document.execCommand("copy")) return;
    button.focus();
    const label = button.dataset.label ?? button.textContent ?? "";
    button.dataset.label = label;
    button.textContent = button.dataset.copied ?? label;
    setTimeout(() => button.replaceChildren(label), COPIED_NOTICE_MS);
  }

  /** @type {() => NodeListOf<HTMLDetailsElement>} */
  const openMenus = () => document.querySelectorAll("details.menu[open]");

  /** @param {Element} target */
  function closeMenusAwayFrom(target) {
    if (target.closest("dialog")) return;
    for (const menu of openMenus()) if (!menu.contains(target)) menu.open = false;
  }

  // The list is fixed, so that a scrolling table cannot clip it, and goes above its button when there is no
  // room below.
  /** @param {HTMLElement} menu */
  function placeMenu(menu) {
    const list = find(menu, ".menu-items");
    list.style.position = "fixed";
    const button = find(menu, "summary").getBoundingClientRect();
    const below = button.bottom + MENU_GAP;
    const above = Math.max(MENU_GAP, button.top - MENU_GAP - list.offsetHeight);
    list.style.top = `${below + list.offsetHeight <= window.innerHeight ? below : above}px`;
    list.style.left = `${Math.max(MENU_GAP, button.right - list.offsetWidth)}px`;
  }

  const placeMenus = () => openMenus().forEach(placeMenu);

  window.addEventListener("click", ({ target }) => target instanceof Element && notePress(target), true);
  window.addEventListener("submit", nameSubmitter, true);
  document.addEventListener("submit", confirmFirst, true);
  window.addEventListener("submit", sendOnce);
  window.addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
  });
  for (const name of ["focusin", "beforeinput", "input"]) document.addEventListener(name, checkLength);

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    closeMenusAwayFrom(target);
    // The toggle event may come after a frame has shown the list in the wrong place.
    if (target.closest(".menu > summary")) requestAnimationFrame(placeMenus);
    if (target.closest("[data-print]")) window.print();
    const copyButton = target.closest("[data-copy]");
    if (copyButton instanceof HTMLElement) copy(copyButton);
  });

  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab" && target instanceof Element) closeMenusAwayFrom(target);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    for (const menu of openMenus()) {
      menu.open = false;
      find(menu, "summary").focus();
    }
  });
  document.addEventListener("toggle", placeMenus, true);
  document.addEventListener("scroll", placeMenus, { capture: true, passive: true });
  window.addEventListener("resize", placeMenus);

  // Ignores the second half of a double click: after a reload, another conflict's buttons are under the pointer.
  document.body.classList.add("just-loaded");
  setTimeout(() => document.body.classList.remove("just-loaded"), DOUBLE_CLICK_MS);

  // A form with hundreds of selects sends their options once, in a <template data-shared-options>.
  for (const shared of document.querySelectorAll("template[data-shared-options]"))
    for (const select of shared.closest("form")?.querySelectorAll("select") ?? []) {
      const { value } = select;
      select.replaceChildren(/** @type {HTMLTemplateElement} */ (shared).content.cloneNode(true));
      for (const option of select.options) option.defaultSelected = option.value === value;
    }

  find(document, "input.is-invalid, select.is-invalid, textarea.is-invalid")?.focus();
})();
