// The referee's table view. It is built from templates that the page already holds, so it needs no network.
(() => {
  const DOUBLE_TAP_MS = 400;
  const outbox = window.hanabiOutbox;
  const byId = (id) => document.getElementById(id);
  const view = byId("table-view");
  const readBack = byId("read-back");
  // By game, this phone's latest sheet, until the page has caught up with it.
  const sent = new Map();

  const head = () => view.querySelector(".table-head");
  const sheet = () => view.querySelector("form.sheet");
  const headOf = (game) =>
    byId(`game-${game}`)?.querySelector("template").content.firstElementChild.cloneNode(true);
  const unsentAt = (game) => outbox.entries().filter((entry) => entry.fields.game === game && !entry.refusal);
  const draftName = () => `draft:${head().dataset.game}`;
  const rows = () => [...view.querySelectorAll(".stack-row")];
  const chosen = () => [...view.querySelectorAll(".stack-row :checked")];

  function fieldsOf(form) {
    const { csrfmiddlewaretoken, key, ...fields } = Object.fromEntries(new FormData(form));
    return fields;
  }

  function showList() {
    view.replaceChildren();
    frame(byId("room").dataset.title, false);
  }

  function showTable(game) {
    const top = headOf(game);
    if (!top) return showList();
    view.replaceChildren(top, byId("pad").content.cloneNode(true));
    const { table, amends, standIns, title } = top.dataset;
    for (const { elements } of view.querySelectorAll("form")) {
      [elements.game.value, elements.table.value] = [game, table];
    }
    const { elements } = sheet();
    const earlier =
      unsentAt(game)
        .filter((entry) => entry.fields.kind === "sheet")
        .at(-1) ?? sent.get(game);
    [elements.amends.value, elements.follows.value] = [amends, earlier?.fields.key ?? ""];
    // The draft keeps the version that it began from, so that it cannot overwrite a sheet that came since.
    for (const [name, value] of Object.entries(outbox.store.all().get(draftName()) ?? {})) {
      if (elements[name]) elements[name].value = value;
    }
    elements.reason.required = elements.amends.value !== "0" || elements.follows.value !== "";
    view.querySelector("[data-for=correction]").hidden = !elements.reason.required;
    view.querySelector("[data-for=stand-ins]").hidden = !standIns;
    view
      .querySelector("[name=team]")
      .append(...[...top.querySelectorAll("data")].map((team) => new Option(team.textContent, team.value)));
    const history = view.querySelector("[data-history]");
    history.href = history.getAttribute("href").replace(/KEY\/$/, `${game}/`);
    checkSheet();
    markUnsent();
    frame(title, true);
  }

  function frame(title, atTable) {
    byId("room-title").textContent = title;
    byId("list-view").hidden = atTable;
    byId("to-list").hidden = !atTable;
  }

  function go(link) {
    history.pushState({ game: link.dataset.game }, "", link.href);
    if (link.dataset.game) byId("receipts").replaceChildren();
    byId("messages").replaceChildren();
    link.dataset.game ? showTable(link.dataset.game) : showList();
    scrollTo(0, 0);
    byId("room-title").focus();
    settle();
  }

  function checkSheet() {
    const form = sheet();
    const { score, ending } = form.elements;
    const [total, top] = [Number(score.value), Number(form.dataset.top)];
    const whole = chosen().length
      ? chosen().length === rows().length
      : score.value !== "" || ending.value === "forfeit";
    const fits =
      { forfeit: total === 0, perfect: total === top, "third-red": total !== top }[ending.value] ?? true;
    score.setCustomValidity(whole ? "" : form.dataset.incomplete);
    ending.setCustomValidity(fits ? "" : form.dataset.contradiction);
  }

  function editSheet(field) {
    if (field.name === "score") for (const radio of chosen()) radio.checked = false;
    if (field.type === "radio")
      sheet().elements.score.value = chosen().reduce((sum, radio) => sum + Number(radio.value), 0);
    checkSheet();
    outbox.store.set(draftName(), fieldsOf(sheet()));
  }

  function editPenalty(field) {
    const { offence, sanction, team, note } = field.form.elements;
    const listed = offence.selectedOptions[0].dataset.sanctions?.split(" ") ?? [];
    if (field === offence) sanction.value = listed[0] ?? "";
    sanction.required = true;
    note.required = offence.value === "other" || !listed.includes(sanction.value);
    team.required = sanction.value === "exclusion";
    const name = team.selectedOptions[0].textContent;
    if (team.required) field.form.dataset.confirm = field.form.dataset.question.replace("{team}", () => name);
    else delete field.form.dataset.confirm;
  }

  function askPlayers() {
    const { score, ending } = sheet().elements;
    const lines = chosen().map((radio) => [
      radio.closest(".stack-row").querySelector(".colour").cloneNode(true),
      radio.value,
    ]);
    if (ending.value) lines.push([ending.selectedOptions[0].textContent]);
    byId("read-back-title").textContent = head().querySelector("h2").textContent;
    readBack.querySelector(".big-figure").textContent = `${Number(score.value)} / ${sheet().dataset.top}`;
    readBack.querySelector(".news").textContent = head().querySelector(".news").textContent;
    readBack.querySelector("ul").replaceChildren(
      ...lines.map((parts) => {
        const item = document.createElement("li");
        item.append(...parts);
        return item;
      }),
    );
    readBack.showModal();
    settle();
  }

  // What comes up under a finger must not take its second tap.
  function settle() {
    document.body.classList.add("settling");
    setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
  }

  function saveSheet() {
    const fields = fieldsOf(sheet());
    outbox.add(fields, `${head().dataset.title} · ${Number(fields.score)} / ${sheet().dataset.top}`);
    outbox.store.remove(draftName());
    go(byId("to-list"));
  }

  function savePenalty(form, button) {
    const fields = { offence: button?.value, ...fieldsOf(form) };
    const words = button?.querySelector("b") ?? form.elements.offence.selectedOptions[0];
    outbox.add(
      { ...fields, confirmed: form.dataset.confirm ? fields.team : "" },
      `${head().dataset.title} · ${words.textContent}`,
    );
    form.reset();
    for (const panel of view.querySelectorAll("details")) panel.open = false;
    scrollTo(0, 0);
    byId("room-title").focus();
    settle();
  }

  function markUnsent() {
    const games = new Set(outbox.entries().map((entry) => entry.fields.game));
    for (const link of document.querySelectorAll(".table-list a"))
      link.querySelector(".unsent").hidden = !games.has(link.dataset.game);
    if (!head()) return;
    const signed =
      head().dataset.signs !== "0" ||
      unsentAt(head().dataset.game).some((entry) => entry.fields.offence === "sign");
    view.querySelector("button[value=sign]").hidden = signed;
    view.querySelector("button[value=repeated-signs]").hidden = !signed;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest(".table-list a, #to-list");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(link);
  });
  // With no network, a page that is left does not come back.
  function stayIfOffline(event) {
    const leaves =
      event.type === "submit"
        ? !view.contains(event.target)
        : event.target.closest("a[href]:not(.skip-link)");
    if (!leaves || event.defaultPrevented || byId("live").dataset.state !== "down") return;
    event.preventDefault();
    byId("needs-network").hidden = false;
    byId("needs-network").scrollIntoView({ block: "nearest" });
  }

  for (const type of ["click", "submit"]) document.addEventListener(type, stayIfOffline);
  document.addEventListener("live:state", ({ detail }) => (byId("needs-network").hidden ||= detail === "up"));
  view.addEventListener("input", ({ target }) => {
    if (target.form === sheet()) editSheet(target);
    if (target.form.matches(".other")) editPenalty(target);
  });
  view.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target === sheet()) askPlayers();
    else if (!event.submitter?.hidden) savePenalty(event.target, event.submitter);
  });
  readBack.addEventListener("click", ({ target }) => {
    if (!target.value || !readBack.open) return;
    readBack.close();
    if (target.value === "yes") saveSheet();
  });
  addEventListener("popstate", ({ state }) => {
    readBack.close();
    state?.game ? showTable(state.game) : showList();
  });
  document.addEventListener("outbox:change", markUnsent);
  document.addEventListener("outbox:acknowledged", ({ detail }) => {
    if (detail.counts && detail.fields.kind === "sheet") sent.set(detail.fields.game, detail);
  });
  document.addEventListener("live:update", () => {
    for (const [game, { fields }] of sent)
      if (headOf(game)?.dataset.amends !== fields.amends) sent.delete(game);
    // A table that was redrawn stays on screen: what is entered for it goes to the organiser.
    const fresh = head() && headOf(head().dataset.game);
    if (fresh) head().replaceWith(fresh);
    else if (head()) head().querySelector(".news").textContent = view.dataset.changed;
    else showList();
    markUnsent();
  });

  const opened = head()?.dataset.game;
  history.replaceState({ game: opened }, "");
  if (opened && !("refused" in view.dataset)) showTable(opened);
  markUnsent();
})();
