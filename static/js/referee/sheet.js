// The open table's score sheet: what it opens with, its draft, the read-back to the players, and saving.
(() => {
  const { find, field, fieldsOf, settle } = hanabiPage;
  const { view, head, headOf } = hanabiRoom;
  const { store } = hanabiOutbox;
  const dialog = /** @type {HTMLDialogElement} */ (find("#read-back"));
  /** @type {Map<string, Fields>} By game, this phone's latest saved sheet, until the page has caught up. */
  const sent = new Map();
  let isEdited = false;
  /** @type {Fields | null} The draft that the open table had when it was opened. */
  let oldDraft = null;

  /** @type {() => HTMLFormElement} */
  const form = () => find("form.sheet", view);
  const game = () => head()?.dataset.game ?? "";
  const draftName = () => `draft:${game()}`;

  /** The sheet that an entry would correct: this phone's latest, or else the saved one.
   * @returns {Fields} */
  function basis() {
    const { amends = "0", values = "{}" } = head()?.dataset ?? {};
    const unsent = hanabiOutbox.unsentAt(game()).filter(({ kind }) => kind === "sheet");
    const own = unsent.pop() ?? sent.get(game());
    return own
      ? { ...own, reason: "", amends, follows: own.key }
      : { ...JSON.parse(values), amends, follows: "" };
  }

  /** @type {(values: Fields, edited: boolean) => void} */
  function show(values, edited) {
    hanabiKeypad.fill(form(), values);
    field(form(), "amends").value = values.amends;
    field(form(), "follows").value = values.follows;
    const corrects = values.amends !== "0" || values.follows !== "";
    field(form(), "reason").required = corrects;
    find("[data-for=correction]", view).hidden = !corrects;
    find("[data-for=stand-ins]", view).hidden = !head()?.dataset.standIns;
    view.querySelector("[data-for=dealing]")?.toggleAttribute("hidden", corrects);
    find(".overtaken", view).hidden = true;
    setEdited(edited);
  }

  /** @param {boolean} edited */
  function setEdited(edited) {
    isEdited = edited;
    find("[data-clear]", view).toggleAttribute("disabled", !edited);
  }

  // A draft that is older than the table's sheet is only offered, so that it cannot overwrite that one unseen.
  function open() {
    const [start, draft] = [basis(), store.get(draftName())];
    const isCurrent = draft?.amends === start.amends && draft?.follows === start.follows;
    oldDraft = draft;
    show(isCurrent ? draft : start, isCurrent);
    find(".old-draft", view).hidden = !draft || isCurrent;
    if (draft && !isCurrent) find("[data-clear]", view).removeAttribute("disabled");
  }

  function keepDraft() {
    store.set(draftName(), fieldsOf(form()));
    setEdited(true);
  }

  function resumeDraft() {
    const { amends, follows } = basis();
    show({ ...oldDraft, amends, follows }, true);
    keepDraft();
    find(".old-draft", view).hidden = true;
  }

  function askPlayers() {
    const top = /** @type {HTMLElement} */ (head());
    hanabiKeypad.readBack(form(), fieldsOf(form()), dialog);
    find("h2", dialog).textContent = find("h2", top).textContent;
    find(".news", dialog).textContent = find(".news", top).textContent;
    // iOS has no showModal before 15.4.
    if (dialog.showModal) dialog.showModal();
    else dialog.setAttribute("open", "");
    settle();
  }

  function closeDialog() {
    if (dialog.close) dialog.close();
    else dialog.removeAttribute("open");
  }

  function save() {
    const fields = fieldsOf(form());
    hanabiOutbox.add(fields, `${hanabiRoom.title()} · ${hanabiKeypad.scoreLine(form(), fields)}`);
    store.remove(draftName());
    hanabiRoom.backToList();
  }

  document.addEventListener("room:opened", open);
  // Typing keeps the version that it began from, so that a sheet that came since makes it a conflict.
  document.addEventListener("room:changed", () => {
    if (!isEdited && !dialog.hasAttribute("open")) open();
    const [amends, follows] = ["amends", "follows"].map((name) => field(form(), name).value);
    find(".overtaken", view).hidden = follows !== "" || amends === basis().amends;
  });
  document.addEventListener("sheet:proposed", ({ detail }) => {
    show({ ...fieldsOf(form()), ...detail }, true);
    keepDraft();
  });
  view.addEventListener("input", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.form !== form()) return;
    hanabiKeypad.edited(form(), input);
    keepDraft();
  });
  view.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target);
    if (button.matches("[data-resume]")) resumeDraft();
    if (button.matches("[data-reopen]")) open();
    if (!button.matches("[data-clear]")) return;
    store.remove(draftName());
    open();
  });
  view.addEventListener("submit", (event) => {
    if (event.target !== form()) return;
    event.preventDefault();
    askPlayers();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || !dialog.hasAttribute("open")) return;
    closeDialog();
    if (target.value === "yes") save();
  });
  addEventListener("popstate", closeDialog);
  document.addEventListener("outbox:acknowledged", ({ detail: { counts, fields } }) => {
    if (counts && fields.kind === "sheet") sent.set(fields.game, fields);
  });
  // Capturing, so that it comes before the open table is refreshed.
  addEventListener(
    "live:update",
    () => {
      for (const [key, { amends }] of sent) if (headOf(key)?.dataset.amends !== amends) sent.delete(key);
    },
    true,
  );
})();
