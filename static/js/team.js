// Keeps a team's page up to date. live.js polls the list of stamps, which all teams share. The page itself is
// fetched at once when its team's stamp changes, and at leisure for what other teams' sheets change in it.
(() => {
  const status = /** @type {HTMLElement} */ (document.getElementById("live"));
  // Times the square of the number of teams: 6 seconds for 12 teams, and the longest wait from 87.
  const WAIT_MS = 40;
  // A private page also depends on other events, such as the final.
  const LONGEST_WAIT_MS = 300_000;
  let fetched = { at: Date.now(), tag: status.dataset.tag };

  document.addEventListener("live:polled", ({ detail: next }) => {
    const team = /** @type {HTMLElement} */ (document.getElementById("team"));
    const stamp = /** @type {HTMLElement | null} */ (team.querySelector("[data-stamp]"));
    const { tag } = status.dataset;
    const wait = tag === fetched.tag ? Infinity : Number(team.dataset.teams) ** 2 * WAIT_MS;
    if (Date.now() - fetched.at >= Math.min(wait, LONGEST_WAIT_MS)) {
      fetched = { at: Date.now(), tag };
      next.url = location.pathname;
    } else if (stamp && stamp.dataset.stamp !== team.dataset.shown) {
      // The public page is cached, and has all that a stamp stands for.
      next.url = `${team.dataset.public}?stamped`;
    }
  });

  // A finalist's page passes from the regional to the final. Its title, footer and scripts must pass too.
  const eventShown = () => document.getElementById("team")?.dataset.event;
  const event = eventShown();
  document.addEventListener("live:update", () => {
    if (eventShown() !== event) location.reload();
  });

  // The list outlives a team or a link, so only the page itself can say that it is back.
  document.addEventListener("live:state", ({ detail }) => {
    if (detail === "gone") status.dataset.source = "";
  });
})();
