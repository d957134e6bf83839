// "Follow my team": the choice stays on the phone, so that every visitor can be served the same page.
(() => {
  const board = document.currentScript.dataset.board;
  const name = `hanabi:follow:${board}`;
  const card = document.getElementById("my-team");
  const button = document.querySelector("[data-follow]");
  let team = null;
  let stale = true;

  async function show() {
    document.getElementById(`team-${team}`)?.classList.add("followed");
    if (!team || !card || !stale) return;
    stale = false;
    try {
      const response = await fetch(`${board}teams/${team}/card/?lang=${document.documentElement.lang}`);
      if (response.ok) Idiomorph.morph(card, await response.text(), { morphStyle: "innerHTML" });
      // A proxy may still have held the previous revision's card.
      stale ||= response.ok && response.headers.get("ETag") !== document.getElementById("live").dataset.tag;
    } catch {
      stale = true;
    }
  }

  try {
    team = localStorage.getItem(name);
  } catch {
    return; // Storage is blocked, so nothing could be remembered.
  }
  if (button) {
    const press = () => button.setAttribute("aria-pressed", team === button.dataset.follow);
    button.hidden = false;
    button.onclick = () => {
      team = team === button.dataset.follow ? "" : button.dataset.follow;
      localStorage.setItem(name, team);
      press();
    };
    press();
  }
  document.addEventListener("live:update", () => (stale = true));
  document.addEventListener("live:state", show);
  show();
})();
