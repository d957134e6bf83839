// Offers a league's regulars as names are typed: a list under each player's field, and buttons under the box.
(() => {
  const MOST_CHIPS = 12;
  const NAME_FIELDS = "input[name^=player_], input[data-player]";
  // The name being typed runs back to a line break, a team's colon, or what separates friends.
  const LAST_NAME = /(?:^|[\n:,;+&/|]| (?:et|and) ) *((?:(?! (?:et|and) )[^\n:,;+&/|])*)$/;

  /** Lower case, with no accent. @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const box = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("names"));

  /** @param {HTMLTextAreaElement} area */
  function beingTyped(area) {
    const before = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
    return before.match(LAST_NAME)?.[1] ?? "";
  }

  /** @type {(name: string, typed: string) => boolean} */
  const startsAWord = (name, typed) => ` ${name.replace(/-/g, " ")}`.includes(` ${typed.replace(/-/g, " ")}`);

  function show() {
    for (const field of document.querySelectorAll(NAME_FIELDS)) field.setAttribute("list", "regulars");
    const [area, chips] = [box(), document.getElementById("regular-chips")];
    if (!area || !chips) return;
    const taken = new Set(area.value.split(/[\n:,;+&/|]| (?:et|and) /).map(plain));
    const typed = plain(beingTyped(area));
    const offered = Array.from(document.querySelectorAll("#regulars option"), (option) =>
      String(option.getAttribute("value")),
    ).filter((name) => !taken.has(plain(name)) && startsAWord(plain(name), typed));
    chips.replaceChildren(
      ...offered.slice(0, MOST_CHIPS).map((name) => {
        const chip = { type: "button", className: "btn btn-sm", textContent: name, dir: "auto" };
        return Object.assign(document.createElement("button"), chip, { translate: false });
      }),
    );
  }

  /** A name that is alone on its line ends it. After a comma, more friends may follow. @param {string} name */
  function complete(name) {
    const area = box();
    if (!area) return;
    const end = area.selectionStart;
    const start = end - beingTyped(area).length;
    const isAlone = !area.value.slice(0, start).split("\n").pop()?.trim();
    area.setRangeText(isAlone ? `${name}\n` : name, start, end, "end");
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Event} event */
  const chipOf = (event) => /** @type {Element} */ (event.target).closest("#regular-chips button");

  // The box keeps the focus, so that a phone's keyboard stays as it is.
  document.addEventListener("mousedown", (event) => chipOf(event) && event.preventDefault());
  document.addEventListener("click", (event) => {
    const chip = chipOf(event);
    if (!chip) return;
    const byKeyboard = chip === document.activeElement;
    complete(chip.textContent ?? "");
    if (byKeyboard) box()?.focus();
  });
  for (const kind of ["input", "keyup", "mouseup"]) {
    document.addEventListener(kind, (event) => event.target === box() && show());
  }
  document.addEventListener("live:update", show);
  show();
})();
