// Shows one item of a [data-steps] list at a time. After the last comes the first, for the next deck.
// The step is kept in the address (#step-3), so a reload or a change of language returns to it.
// A list with data-no-double-tap takes two quick taps on one button as a single tap. One with
// data-explain-gone reloads when live.js finds its page gone, so that the site can say why and what to do.
// Optional: a [data-step-slider], a [data-step-chart] with its [data-step-cursor], any [data-go-to-step],
// and a live [data-steps-version], which reloads the page when the list is out of date.
(() => {
  const DOUBLE_TAP_MS = 500;
  const list = /** @type {HTMLElement} */ (document.querySelector("[data-steps]"));
  const steps = /** @type {HTMLElement[]} */ ([...list.children]);
  const bar = /** @type {HTMLElement} */ (document.querySelector(".step-buttons"));
  const counter = /** @type {HTMLOutputElement} */ (bar.querySelector("output"));
  const slider = /** @type {HTMLInputElement | null} */ (document.querySelector("[data-step-slider]"));
  const cursor = document.querySelector("[data-step-cursor]");
  const languages = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".languages a"));
  const version = () => document.querySelector("[data-steps-version]")?.getAttribute("data-steps-version");
  const shownVersion = version();
  let current = 0;
  let lastMove = { by: 0, at: 0 };

  /** @param {number} index */
  function show(index) {
    current = index;
    for (const [each, step] of steps.entries()) step.hidden = each !== current;
    counter.value = `${current + 1} / ${steps.length}`;
    for (const link of languages) link.hash = current ? `step-${current + 1}` : "";
    if (slider) slider.value = String(current + 1);
    for (const end of ["x1", "x2"]) cursor?.setAttribute(end, `${(100 * (current + 1)) / steps.length}%`);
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
    goTo((current + by + steps.length) % steps.length);
  }

  /** @param {number} index */
  function goTo(index) {
    show(Math.max(0, Math.min(index, steps.length - 1)));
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
  slider?.addEventListener("input", () => goTo(Number(slider.value) - 1));
  document.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const named = target.closest("[data-go-to-step]");
    const chart = target.closest("[data-step-chart]")?.getBoundingClientRect();
    if (named) goTo(Number(named.getAttribute("data-go-to-step")) - 1);
    else if (chart) goTo(Math.round(((event.clientX - chart.left) / chart.width) * steps.length) - 1);
    else return;
    event.preventDefault();
    list.parentElement?.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("live:update", () => version() !== shownVersion && location.reload());
  addEventListener("hashchange", showAddressedStep);
  document.addEventListener("live:state", (event) => {
    const isGone = /** @type {CustomEvent} */ (event).detail === "gone";
    if (isGone && "explainGone" in list.dataset) location.reload();
  });
  bar.hidden = false;
  if (slider) slider.hidden = false;
  showAddressedStep();
})();
