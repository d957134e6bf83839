// The colour keypad of templates/sheets/keypad.html: its running total, its checks, and its read-back.
window.hanabiKeypad = (() => {
  const { find, findAll, field } = hanabiPage;

  /** @type {(form: HTMLFormElement) => HTMLInputElement[]} */
  const chosen = (form) => findAll(".stack-row :checked", form);

  /** @param {HTMLFormElement} form */
  function addUp(form) {
    const tops = chosen(form).map((key) => Number(key.value));
    if (tops.length) field(form, "score").value = String(tops.reduce((sum, top) => sum + top));
  }

  /** @param {HTMLFormElement} form */
  function check(form) {
    const { top, incomplete = "", contradiction = "" } = find(".keypad", form).dataset;
    const [score, ending] = [field(form, "score"), field(form, "ending")];
    const [total, colours] = [Number(score.value), chosen(form).length];
    const whole = colours
      ? colours === findAll(".stack-row", form).length
      : score.value !== "" || ending.value === "forfeit";
    /** @type {Record<string, boolean>} */
    const fits = { forfeit: total === 0, perfect: total === Number(top), "third-red": total !== Number(top) };
    score.setCustomValidity(whole ? "" : incomplete);
    ending.setCustomValidity(fits[ending.value] === false ? contradiction : "");
  }

  /** Sets every field that people can edit. One that `values` lacks is emptied.
   * @type {typeof hanabiKeypad.fill} */
  function fill(form, values) {
    for (const input of /** @type {HTMLInputElement[]} */ (
      findAll("input:not([type=hidden]), select", form)
    )) {
      if (input.type === "radio") input.checked = values[input.name] === input.value;
      else input.value = values[input.name] ?? "";
    }
    addUp(form);
    check(form);
  }

  /** Typing a total clears the colours, and tapping a colour sets the total.
   * @type {typeof hanabiKeypad.edited} */
  function edited(form, input) {
    if (input.name === "score") for (const key of chosen(form)) key.checked = false;
    addUp(form);
    check(form);
  }

  /** @type {typeof hanabiKeypad.scoreLine} */
  const scoreLine = (form, values) => `${Number(values.score)} / ${find(".keypad", form).dataset.top}`;

  /** Writes the total into the .big-figure of `into`, and the colours and the ending into its list.
   * @type {typeof hanabiKeypad.readBack} */
  function readBack(form, values, into) {
    /** @type {(Node | string)[][]} */
    const lines = findAll(".stack-row", form).flatMap((row) => {
      const top = values[find("input", row).getAttribute("name") ?? ""];
      return top ? [[find(".colour", row).cloneNode(true), top]] : [];
    });
    const ending = findAll("[name=ending] option", form).find(
      (each) => each.getAttribute("value") === values.ending,
    );
    if (values.ending) lines.push([ending?.textContent ?? ""]);
    find(".big-figure", into).textContent = scoreLine(form, values);
    find("ul", into).replaceChildren(
      ...lines.map((parts) => {
        const item = document.createElement("li");
        item.append(...parts);
        return item;
      }),
    );
  }

  return { fill, edited, readBack, scoreLine };
})();
