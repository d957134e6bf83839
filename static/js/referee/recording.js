// A game's recording on this phone: storing it, placing penalties among its moves, and sending it.
// Penalties are kept beside the moves, so that undoing a move never loses one.
window.hanabiRecording = (() => {
  const { store } = hanabiOutbox;

  /** @type {typeof hanabiRecording.load} */
  const load = (game) => store.get(`recording:${game}`);

  /** @type {typeof hanabiRecording.keep} */
  function keep(game, recording) {
    if (recording) store.set(`recording:${game}`, recording);
    else store.remove(`recording:${game}`);
  }

  /** @type {typeof hanabiRecording.fromSite} */
  function fromSite({ mark, deck, first, steps }) {
    /** @type {Recording} */
    const recording = { mark, deck, first, moves: [], penalties: [], shown: true };
    for (const step of steps) {
      if (step[0] !== "penalty") recording.moves.push(step);
      else
        recording.penalties.push({
          key: step[2] ?? "",
          token: step[1],
          at: recording.moves.length,
          listed: true,
        });
    }
    return recording;
  }

  /** Stops at the first impossible move. A penalty that comes after the game's end takes nothing.
   * @type {typeof hanabiRecording.replay} */
  function replay({ deck, first, moves, penalties }) {
    const start = hanabiRules.start(deck, first ?? 0);
    /** @type {Replay} */
    const played = { steps: [], positions: [start], end: start, refusal: null };
    /** @param {Step} step */
    const take = (step) => {
      played.end = hanabiRules.after(played.end, step);
      played.steps.push(step);
      played.positions.push(played.end);
    };
    for (let made = 0; made <= moves.length && !played.refusal; made++) {
      for (const { key, token, at } of penalties)
        if (Math.min(at, moves.length) === made && !hanabiRules.ending(played.end))
          take(["penalty", token, key]);
      if (made === moves.length) break;
      played.refusal = hanabiRules.refusal(played.end, moves[made]);
      if (!played.refusal) take(moves[made]);
    }
    return played;
  }

  /** Adds the penalties logged since, on any phone, at the current move. One that was cancelled gives its token
   * back, unless a later move was only possible without it.
   * @type {typeof hanabiRecording.withPenalties} */
  function withPenalties(recording, head) {
    const listed = new Map(
      hanabiPage.findAll("[data-penalty]", head).map(({ dataset }) => [dataset.penalty, dataset.sanction]),
    );
    // The site stores a penalty under this key: see PenaltyForm.
    const unsent = hanabiOutbox
      .unsentAt(head.dataset.game ?? "")
      .filter(({ kind }) => kind === "penalty")
      .map(({ key, offence, sanction }) => [`${key}-${offence}-${sanction}`, sanction]);
    let penalties = [...recording.penalties];
    for (const [key = "", token] of [...listed, ...unsent])
      if ((token === "blue" || token === "red") && !penalties.some((each) => each.key === key))
        penalties.push({ key, token, at: recording.moves.length });
    for (const cancelled of penalties.filter((each) => each.listed && !listed.has(each.key))) {
      const others = penalties.filter((each) => each !== cancelled);
      if (!replay({ ...recording, penalties: others }).refusal) penalties = others;
    }
    return {
      ...recording,
      penalties: penalties.map((each) => (listed.has(each.key) ? { ...each, listed: true } : each)),
    };
  }

  /** @param {string} game */
  const unsentOf = (game) =>
    hanabiOutbox.entries().filter(({ fields }) => fields.kind === "recording" && fields.game === game);

  /** The whole game so far takes the place of any earlier state that is still waiting.
   * @type {typeof hanabiRecording.send} */
  function send(head, recording, summary) {
    const { game = "", round = "", table = "" } = head.dataset;
    const earlier = unsentOf(game);
    const steps = JSON.stringify(recording.moves.length ? replay(recording).steps : []);
    const moves = { deal: recording.mark, first: String(recording.first ?? 0), steps };
    hanabiOutbox.add({ kind: "recording", game, round, table, ...moves }, summary, { background: true });
    for (const { fields } of earlier) hanabiOutbox.discard(fields.key);
  }

  // The deck is secret, so it leaves the phone once the sheet and the last moves have arrived.
  document.addEventListener("outbox:acknowledged", ({ detail: { fields } }) => {
    const recording = load(fields.game);
    if (!recording || !(recording.done || fields.kind === "sheet")) return;
    keep(fields.game, unsentOf(fields.game).length ? { ...recording, done: true } : null);
  });

  return { load, keep, fromSite, replay, withPenalties, send };
})();
