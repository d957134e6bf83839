// Moves between the referee's list and one table. A table's view is built from templates that the page already
// holds, so it needs no network. Fires "room:opened" once it is built, and "room:changed" when its head is new.
window.hanabiRoom = (() => {
  const RECEIPT_MS = 6000;
  const { find, findAll, field, settle } = hanabiPage;
  const view = find("#table-view");

  /** @type {(selector: string) => DocumentFragment | null} */
  function copyOf(selector) {
    const template = document.querySelector(selector);
    return template instanceof HTMLTemplateElement ? document.importNode(template.content, true) : null;
  }

  /** @type {typeof hanabiRoom.head} */
  const head = () => view.querySelector(".table-head");

  /** @type {typeof hanabiRoom.headOf} */
  const headOf = (game) => copyOf(`#game-${game} template`)?.querySelector(".table-head") ?? null;

  function title() {
    const { round = "", table = "" } = head()?.dataset ?? {};
    return (view.dataset.title ?? "").replace("{round}", round).replace("{table}", table);
  }

  const listTitle = () => find("#list-title").textContent?.trim() ?? "";

  function frame() {
    const atTable = Boolean(head());
    find("#room-title").textContent = atTable ? title() : listTitle();
    find("#list-view").hidden = atTable;
    find("#to-list").hidden = !atTable;
    find("#room-clock").hidden = Boolean(view.querySelector(".own-clock"));
    for (const card of findAll(".second-sign"))
      card.hidden = atTable && card.dataset.game !== head()?.dataset.game;
    document.body.classList.toggle("at-table", atTable);
  }

  /** Shows the list when there is no such game.
   * @param {string | undefined} game */
  function show(game) {
    const top = game ? headOf(game) : null;
    const pad = top && copyOf(`#pad-${top.dataset.round}`);
    view.replaceChildren(...(pad ? [top, pad] : []));
    frame();
    if (!game || !pad) return;
    for (const form of /** @type {HTMLFormElement[]} */ (findAll("form", view))) {
      field(form, "game").value = game;
      field(form, "table").value = top.dataset.table ?? "";
    }
    for (const link of findAll("a[href*='/KEY/']", view))
      link.setAttribute("href", link.getAttribute("href")?.replace("/KEY/", `/${game}/`) ?? "");
    document.dispatchEvent(new Event("room:opened"));
  }

  /** @param {HTMLAnchorElement} link */
  function go(link) {
    const { game } = link.dataset;
    history.pushState({ game }, "", link.href);
    if (game) find("#receipts").replaceChildren();
    find("#messages").replaceChildren();
    show(game);
    scrollTo(0, 0);
    find("#room-title").focus();
    settle();
  }

  function markUnsent() {
    const games = new Set(hanabiOutbox.entries().map(({ fields }) => fields.game));
    for (const link of findAll(".table-list a"))
      find(".unsent", link).hidden = !games.has(link.dataset.game ?? "");
  }

  // A table that was redrawn stays on screen: what is entered for it goes to the organiser.
  function refresh() {
    const shown = head();
    const hasMovedOn = !shown && find("#room-title").textContent?.trim() !== listTitle();
    if (hasMovedOn) for (const old of findAll(".alert-success", find("main"))) old.remove();
    const fresh = shown && headOf(shown.dataset.game ?? "");
    if (fresh) shown.replaceWith(fresh);
    else if (shown) find(".news", shown).textContent = view.dataset.changed ?? "";
    frame();
    markUnsent();
    if (fresh) document.dispatchEvent(new Event("room:changed"));
  }

  document.body.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest(".table-list a, #to-list");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(link);
  });
  addEventListener("popstate", ({ state }) => show(state?.game));
  document.addEventListener("outbox:change", markUnsent);
  // At a table, receipts cover the lowest keys, and good news need not stay.
  document.addEventListener("outbox:acknowledged", () => {
    const receipts = head() ? findAll("#receipts .alert-success") : [];
    setTimeout(() => {
      for (const receipt of receipts) receipt.remove();
    }, RECEIPT_MS);
  });
  document.addEventListener("live:update", refresh);
  // Once the scripts that listen for "room:opened" have run.
  document.addEventListener("DOMContentLoaded", () => {
    const game = head()?.dataset.game;
    history.replaceState({ game }, "");
    if (game && !("refused" in view.dataset)) show(game);
    markUnsent();
  });
  return { view, head, headOf, title, backToList: () => go(find("#to-list")) };
})();
