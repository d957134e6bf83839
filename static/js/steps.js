// Shows one item of a [data-steps] list at a time. After the last comes the first, for the next deck.
// The step is kept in the address (#step-3), so a reload returns to it.
// A list with data-no-double-tap takes two quick taps on one button as a single tap. One with
// data-explain-gone reloads when live.js finds its page gone, so that the site can say why and what to do.
(() => {
  const DOUBLE_TAP_MS = 500;
  const list = /** @type {HTMLElement} */ (document.querySelector("[data-steps]"));
  const steps = /** @type {HTMLElement[]} */ ([...list.children]);
  const bar = /** @type {HTMLElement} */ (document.querySelector(".step-buttons"));
  const counter = /** @type {HTMLOutputElement} */ (bar.querySelector("output"));
  let current = 0;
  let lastMove = { by: 0, at: 0 };

  /** @param {number} index */
  function show(index) {
    current = index;
    for (const [each, step] of steps.entries()) step.hidden = each !== current;
    counter.value = `${current + 1} / ${steps.length}`;
  }

  function showAddressedStep() {
    const number = Number(location.hash.replace("#step-", ""));
    show(steps[number - 1] ? number - 1 : 0);
  }

  /** @param {number} by */
  function move(by) {
    const at = performance.now();
    if ("noDoubleTap" in list.dataset && by === lastMove.by && at - lastMove.at < DOUBLE_TAP_MS) return;
    lastMove = { by, at };
    show((current + by + steps.length) % steps.length);
    try {
      history.replaceState(history.state, "", `#step-${current + 1}`);
    } catch {
      // Safari limits how often the address may change. The next move records the step.
    }
  }

  bar.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.step) move(Number(target.dataset.step));
  });
  bar.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") move(key === "ArrowLeft" ? -1 : 1);
  });
  addEventListener("hashchange", showAddressedStep);
  document.addEventListener("live:state", (event) => {
    const isGone = /** @type {CustomEvent} */ (event).detail === "gone";
    if (isGone && "explainGone" in list.dataset) location.reload();
  });
  bar.hidden = false;
  showAddressedStep();
})();
