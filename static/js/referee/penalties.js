// The open table's penalty forms. Fires "penalty:logged" once one is in the outbox.
(() => {
  const { find, findAll, field, fieldsOf, settle } = hanabiPage;
  const { view, head } = hanabiRoom;

  /** @type {(form: HTMLFormElement, name: string) => HTMLOptionElement} */
  const chosen = (form, name) => find(`[name=${name}] option:checked`, form);

  function listTeams() {
    const teams = /** @type {HTMLDataElement[]} */ (findAll(".table-head data", view));
    find("[name=team]", view).append(...teams.map((team) => new Option(team.textContent ?? "", team.value)));
  }

  // After one sign, the button on offer is the repeated fault.
  function offerSign() {
    const { game, signs } = head()?.dataset ?? {};
    if (!game) return;
    const signed = signs !== "0" || hanabiOutbox.unsentAt(game).some(({ offence }) => offence === "sign");
    find("button[value=sign]", view).hidden = signed;
    find("button[value=repeated-signs]", view).hidden = !signed;
  }

  /** Proposes the rulebook's sanction, and asks for a note, a team or a confirmation where one is needed.
   * @type {(form: HTMLFormElement, changed: string) => void} */
  function adapt(form, changed) {
    const listed = chosen(form, "offence").dataset.sanctions?.split(" ") ?? [];
    const sanction = field(form, "sanction");
    if (changed === "offence") sanction.value = listed[0] ?? "";
    const excludes = sanction.value === "exclusion";
    sanction.required = true;
    field(form, "note").required =
      field(form, "offence").value === "other" || !listed.includes(sanction.value);
    field(form, "team").required = excludes;
    if (excludes)
      form.dataset.confirm = form.dataset.question?.replace("{team}", () => chosen(form, "team").text);
    else delete form.dataset.confirm;
  }

  /** @type {(form: HTMLFormElement, button: HTMLButtonElement | null) => void} */
  function save(form, button) {
    /** @type {Fields} */
    const fields = { offence: button?.value ?? "", ...fieldsOf(form) };
    const usual = button?.dataset.usual;
    if (usual) fields.sanction = usual === "blue" && fields.no_blue ? "red" : usual;
    fields.confirmed = form.dataset.confirm ? fields.team : "";
    const words = button?.querySelector("b") ?? chosen(form, "offence");
    hanabiOutbox.add(fields, `${hanabiRoom.title()} · ${words.textContent}`);
    form.reset();
    form.classList.remove("no-blue");
    delete form.dataset.confirm;
    for (const panel of findAll(".penalties, .penalties details", view)) panel.removeAttribute("open");
    document.dispatchEvent(new Event("penalty:logged"));
    scrollTo(0, 0);
    find("#room-title").focus();
    settle();
  }

  document.addEventListener("room:opened", listTeams);
  for (const name of ["room:opened", "room:changed", "outbox:change"])
    document.addEventListener(name, offerSign);
  view.addEventListener("input", ({ target }) => {
    const { form, name, checked } = /** @type {HTMLInputElement} */ (target);
    if (form?.matches(".other")) adapt(form, name);
    if (name === "no_blue") form?.classList.toggle("no-blue", checked);
  });
  view.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.closest(".penalties")) return;
    event.preventDefault();
    if (!event.submitter?.hidden) save(form, /** @type {HTMLButtonElement | null} */ (event.submitter));
  });
})();
