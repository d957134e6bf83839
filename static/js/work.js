// Small comforts for staff pages. Listeners sit on the document, so swapped-in content needs no setup,
// and nothing here needs a secure context: a venue's laptop serves plain HTTP.
(() => {
  const RESEND_DELAY_MS = 8000;
  const SLOW_FORM_MS = 60_000;
  const DOUBLE_CLICK_MS = 700;
  const COPIED_NOTICE_MS = 2000;
  const MENU_GAP = 6;
  let confirmedForm = null;

  function ask(question, button, proceed) {
    const dialog = document.getElementById("confirmation");
    if (!dialog?.showModal) {
      // Deferred, since a form ignores a submission made during its own submit event.
      if (window.confirm(question)) setTimeout(proceed);
      return;
    }
    const risky = Boolean(button?.matches(".btn-danger, .btn-outline-danger, .danger"));
    dialog.querySelector("#confirmation-question").textContent = question;
    dialog.querySelector("[data-answer=yes]").classList.toggle("btn-danger", risky);
    dialog.onclick = ({ target }) => {
      if (!target.dataset.answer || !dialog.open) return;
      dialog.close();
      if (target.dataset.answer === "yes") proceed();
    };
    dialog.showModal();
  }

  function confirmFirst(event) {
    const { target: form, submitter } = event;
    const question = submitter?.dataset.confirm ?? form.dataset.confirm;
    if (!question || form === confirmedForm) return;
    event.preventDefault();
    event.stopPropagation();
    ask(question, submitter, () => {
      confirmedForm = form;
      form.requestSubmit(submitter);
      confirmedForm = null;
    });
  }

  // Buttons stay enabled, or the one pressed would not be sent. The form is freed after a while, since a
  // download or a lost connection leaves the page in place.
  function sendOnce(event) {
    const form = event.target;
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

  // execCommand is the only way to the clipboard over plain HTTP. If it fails, the text is left selected.
  function copy(button) {
    document.querySelector(button.dataset.copy).select();
    if (!document.execCommand("copy")) return;
    button.focus();
    button.dataset.label ??= button.textContent;
    button.textContent = button.dataset.copied ?? button.dataset.label;
    setTimeout(() => (button.textContent = button.dataset.label), COPIED_NOTICE_MS);
  }

  const openMenus = () => document.querySelectorAll("details.menu[open]");

  function closeMenusAwayFrom(target) {
    if (target.closest("dialog")) return;
    for (const menu of openMenus()) if (!menu.contains(target)) menu.open = false;
  }

  // Fixed, so that a scrolling table cannot clip the list; above its button when there is no room below.
  function placeMenu(menu) {
    const list = menu.querySelector(".menu-items");
    list.style.position = "fixed";
    const button = menu.querySelector("summary").getBoundingClientRect();
    const below = button.bottom + MENU_GAP;
    const above = Math.max(MENU_GAP, button.top - MENU_GAP - list.offsetHeight);
    list.style.top = `${below + list.offsetHeight <= window.innerHeight ? below : above}px`;
    list.style.left = `${Math.max(MENU_GAP, button.right - list.offsetWidth)}px`;
  }

  const placeMenus = () => openMenus().forEach(placeMenu);

  document.addEventListener("submit", confirmFirst, true);
  window.addEventListener("submit", sendOnce);
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted)
      document.querySelectorAll("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy"));
  });

  document.addEventListener("click", ({ target }) => {
    closeMenusAwayFrom(target);
    // The toggle event may come after a frame has shown the list in the wrong place.
    if (target.closest(".menu > summary")) requestAnimationFrame(placeMenus);
    if (target.closest("[data-print]")) window.print();
    const copyButton = target.closest("[data-copy]");
    if (copyButton) copy(copyButton);
  });

  document.addEventListener("keyup", ({ key, target }) => key === "Tab" && closeMenusAwayFrom(target));
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });
  document.addEventListener("toggle", placeMenus, true);
  document.addEventListener("scroll", placeMenus, { capture: true, passive: true });
  window.addEventListener("resize", placeMenus);

  // After a click that reloads the page, another dispute's buttons are under the pointer.
  document.body.classList.add("just-loaded");
  setTimeout(() => document.body.classList.remove("just-loaded"), DOUBLE_CLICK_MS);

  document.querySelector("input.is-invalid, select.is-invalid, textarea.is-invalid")?.focus();
})();
