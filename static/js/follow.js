// "Follow my team": highlights one team's row, and shows its card at the top of the board.
// The choice is kept in the phone's storage, so that every visitor can be served the same cached page.
// So is the private link, once it has been opened: the event's page then leads back to it.
(() => {
  const board = document.currentScript?.dataset.board;
  const key = `hanabi:follow:${board}`;
  const card = document.getElementById("my-team");
  const button = /** @type {HTMLElement | null} */ (document.querySelector("[data-follow]"));
  let team = "";
  let stale = true;

  async function show() {
    document.getElementById(`team-${team}`)?.classList.add("followed");
    if (!team || !card || !stale) return;
    stale = false;
    try {
      const answer = await hanabiFetch(`${board}teams/${team}/card/?lang=${document.documentElement.lang}`);
      if (answer.status === 404) {
        card.textContent = "";
        return;
      }
      if (answer.ok) Idiomorph.morph(card, answer.text, { morphStyle: "innerHTML" });
      // A proxy may still have held the previous revision's card.
      stale ||= answer.headers.get("ETag") !== document.getElementById("live")?.dataset.tag;
    } catch {
      stale = true;
    }
  }

  const linkKey = `hanabi:link:${board}`;

  function rememberMyPage() {
    const { link, team: own, board: shown } = document.getElementById("mine")?.dataset ?? {};
    if (shown !== board) return;
    if (link) localStorage.setItem(linkKey, link);
    if (own) localStorage.setItem(key, own);
  }

  async function offerMyPage() {
    const offer = document.getElementById("signed-up");
    const link = localStorage.getItem(linkKey);
    if (!offer || !link) return;
    const answer = await hanabiFetch(link, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 404) return localStorage.removeItem(linkKey);
    offer.querySelector("a")?.setAttribute("href", `${link}?lang=${document.documentElement.lang}`);
    offer.querySelector("button")?.addEventListener("click", () => {
      localStorage.removeItem(linkKey);
      offer.hidden = true;
    });
    offer.hidden = false;
  }

  try {
    rememberMyPage();
    team = localStorage.getItem(key) ?? "";
  } catch {
    return; // Storage is blocked, so nothing could be remembered.
  }
  if (button) {
    const own = button.dataset.follow ?? "";
    const press = () => button.setAttribute("aria-pressed", String(team === own));
    button.hidden = false;
    button.onclick = () => {
      team = team === own ? "" : own;
      localStorage.setItem(key, team);
      press();
    };
    press();
  }
  document.addEventListener("live:update", () => {
    stale = true;
    rememberMyPage();
  });
  document.addEventListener("live:state", show);
  show();
  offerMyPage();
})();
