// Keeps #phones up to date: a first phone's arrival, or a new address. No event's revision moves with those,
// so live.js would not see them.
(() => {
  const shown = () => /** @type {HTMLElement} */ (document.getElementById("phones"));

  async function look() {
    if (!document.hidden && !document.querySelector("#confirmation[open]")) {
      const answer = await hanabiFetch(shown().dataset.source ?? "").catch(() => null);
      const fresh = new DOMParser().parseFromString(answer?.text ?? "", "text/html").getElementById("phones");
      if (fresh && fresh.dataset.shown !== shown().dataset.shown) {
        shown().dataset.shown = fresh.dataset.shown;
        shown().replaceChildren(...fresh.children);
      }
    }
    wait();
  }

  const wait = () => setTimeout(look, Number(shown().dataset.seconds) * 1000);
  wait();
})();
