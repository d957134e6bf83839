// Shows one item of a [data-steps] list at a time. After the last comes the first, for the next deck.
(() => {
  const steps = [...document.querySelector("[data-steps]").children];
  const bar = document.querySelector(".step-buttons");
  let current = 0;

  function move(by) {
    current = (current + by + steps.length) % steps.length;
    steps.forEach((step, index) => (step.hidden = index !== current));
    bar.querySelector("output").value = `${current + 1} / ${steps.length}`;
  }

  bar.addEventListener("click", ({ target }) => target.dataset.step && move(Number(target.dataset.step)));
  bar.addEventListener("keydown", ({ key }) => move({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
  bar.hidden = false;
  move(0);
})();
