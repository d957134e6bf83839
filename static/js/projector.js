// Pages through whatever does not fit on the projector's screen.
(() => {
  const PAGE_MS = 9000;
  const stage = document.getElementById("stage");
  const hold = document.querySelector("[data-hold-page]");
  let page = 0;

  function show() {
    const items = [...stage.querySelectorAll("[data-paged] > *")];
    for (const item of items) item.hidden = false;
    const boxes = items.map((item) => item.getBoundingClientRect());
    const room = stage.getBoundingClientRect().bottom - boxes[0]?.top;
    let [pages, top] = [0, -Infinity];
    const pageOf = boxes.map((box) => {
      if (box.bottom - top > room && box.top > top) [pages, top] = [pages + 1, box.top];
      return pages - 1;
    });
    page = pages ? page % pages : 0;
    items.forEach((item, index) => (item.hidden = pageOf[index] !== page));
    document.getElementById("page-number").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
  }

  setInterval(() => {
    if (hold.getAttribute("aria-pressed") === "false") page += 1;
    show();
  }, PAGE_MS);
  hold.onclick = () => hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") === "false");
  document.querySelector("[data-full-screen]").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
  // Browsers grant this on localhost and HTTPS only.
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("live:update", show);
  addEventListener("resize", show);
  document.fonts.ready.then(show);
  stayAwake();
  show();
})();
