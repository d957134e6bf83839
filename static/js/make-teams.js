// The page "Make teams": tap a person, then a free seat or another person. The server checks the result.
(() => {
  /** @type {(within: ParentNode, selector: string) => HTMLElement} */
  const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));
  /** @type {(within: ParentNode, selector: string) => HTMLButtonElement[]} */
  const all = (within, selector) => Array.from(within.querySelectorAll(selector));

  const form = find(document, "#make-teams");
  const leaveOut = find(form, "#leave-out");
  const cards = all(form, ".team-card");
  const words = /** @type {Record<string, string>} */ (form.dataset);
  /** @type {HTMLElement | null} */
  let picked = null;

  /** @param {HTMLElement | null} person */
  function pick(person) {
    picked?.setAttribute("aria-pressed", "false");
    picked = person;
    picked?.setAttribute("aria-pressed", "true");
    form.classList.toggle("is-moving", Boolean(picked));
  }

  /** @type {(one: Element, other: Element) => void} */
  function swap(one, other) {
    const mark = document.createComment("");
    one.replaceWith(mark);
    other.replaceWith(one);
    mark.replaceWith(other);
  }

  /** @param {HTMLElement} seat */
  function showSeat(seat) {
    const [person] = all(seat, ".person");
    const [free] = all(seat, ".free");
    find(seat, "input").setAttribute("value", person?.value ?? "");
    if (person) free?.remove();
    else if (!free) {
      const button = { type: "button", className: "btn free", textContent: words.free };
      seat.append(Object.assign(document.createElement("button"), button));
    }
  }

  /** @type {(card: HTMLElement, size: number) => void} */
  function showSize(card, size) {
    const label = find(card, ".size");
    label.textContent = [words.empty, words.odd, words.two, words.odd, words.four][size];
    label.className = `state size state-${["awaited", "danger", "drawn", "danger", "ok"][size]}`;
    card.classList.toggle("is-new", size === 0);
  }

  function friendsAreApart() {
    const places = new Map();
    return all(form, ".person:not([data-friends='0'])").some((person) => {
      const place = person.closest("section");
      if (!places.has(person.dataset.friends)) places.set(person.dataset.friends, place);
      return places.get(person.dataset.friends) !== place;
    });
  }

  // A card that was emptied stays where it is, so that nothing moves under the finger.
  function show() {
    const isEmpty = (/** @type {HTMLElement} */ card) => !card.querySelector(".person");
    if (!cards.some((card) => !card.hidden && isEmpty(card))) cards.find(isEmpty)?.removeAttribute("hidden");
    for (const card of cards.filter((each) => !each.hidden)) {
      all(card, ".seat").forEach(showSeat);
      showSize(card, all(card, ".person").length);
    }
    find(form, "#friends-apart").hidden = !friendsAreApart();
  }

  // The arrangement outlasts a reload, for as long as the same people are looking for partners.
  const people = new Map(all(form, ".person").map((person) => [person.value, person]));
  const draftName = `hanabi-teams:${location.pathname} ${[...people.keys()].sort()}`;
  const startAgain = find(form, "#start-again");
  const fields = all(form, ".team-card input");

  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(sessionStorage);
    } catch {
      // Storage is blocked or full. The arrangement is still in the page.
    }
  }

  function keep() {
    startAgain.hidden = false;
    withStorage((storage) => storage.setItem(draftName, JSON.stringify(fields.map((field) => field.value))));
  }

  /** @param {string[]} values */
  function putBack(values) {
    if (values.length !== fields.length) return;
    leaveOut.before(...people.values());
    fields.forEach((field, index) => {
      const person = people.get(values[index]);
      if (field.name === "name") field.value = values[index];
      else if (person) field.after(person);
    });
    for (const card of cards) card.hidden = !card.querySelector(".person");
    startAgain.hidden = false;
  }

  form.addEventListener("input", keep);
  startAgain.addEventListener("click", () => withStorage((storage) => storage.removeItem(draftName)));

  form.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (event.target).closest(".person, .free")
    );
    if (!target) return;
    const person = picked;
    const isPerson = target.matches(".person");
    pick(!person && isPerson ? target : null);
    if (!person || person === target) return;
    if (isPerson) swap(person, target);
    else target.before(person);
    show();
    keep();
    person.focus({ preventScroll: true });
  });

  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape") pick(null);
    // Enter after typing a team's name must not confirm every team.
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });

  leaveOut.hidden = false;
  withStorage((storage) => putBack(JSON.parse(storage.getItem(draftName) ?? "[]")));
  show();
})();
