// The rules of play, so that a phone can follow a game with no network. They mirror games/hanabi/engine.py, which
// checks every recording again, and tests/browser/test_recorder.py holds the two equal.
window.hanabiRules = (() => {
  const SEATS = 4;
  const HAND_SIZE = 4;
  const BLUE_TOKENS = 8;
  const RED_TOKENS = 3;
  const TOP_VALUE = 5;

  /** @type {typeof hanabiRules.start} */
  const start = (deck, first) => ({
    deck,
    seat: first,
    hands: Array.from({ length: SEATS }, (_, seat) =>
      Array.from({ length: HAND_SIZE }, (_, n) => seat * HAND_SIZE + n),
    ),
    stacks: Object.fromEntries([...deck.colours].map((colour) => [colour, 0])),
    blue: BLUE_TOKENS,
    red: 0,
    drawn: SEATS * HAND_SIZE,
    lastTurns: SEATS,
  });

  /** @type {typeof hanabiRules.score} */
  const score = ({ stacks }) => Object.values(stacks).reduce((sum, top) => sum + top);

  /** @type {typeof hanabiRules.ending} */
  function ending(position) {
    if (position.red === RED_TOKENS) return "third-red";
    if (score(position) === position.deck.colours.length * TOP_VALUE) return "perfect";
    return position.lastTurns ? "" : "last-card";
  }

  /** @type {typeof hanabiRules.refusal} */
  function refusal(position, step) {
    const { deck, hands, seat, blue } = position;
    if (ending(position)) return "over";
    if (step[0] === "penalty") return null;
    if (step[0] !== "clue") {
      if (!hands[seat].includes(step[1])) return "not-in-hand";
      return step[0] === "discard" && blue === BLUE_TOKENS ? "all-blue" : null;
    }
    if (!blue) return "no-blue";
    if (step.length === 1) return null;
    if (step[1] === seat) return "own-seat";
    return hands[step[1]].some((card) => deck.cards[card].includes(String(step[2]))) ? null : "touches-none";
  }

  /** Takes a card from the player's hand, and draws another if the pile has one.
   * @type {(position: Position, card: number) => Position} */
  function without(position, card) {
    const { deck, hands, seat, drawn } = position;
    const draw = drawn < deck.cards.length ? [drawn] : [];
    const hand = [...hands[seat].filter((held) => held !== card), ...draw];
    return {
      ...position,
      hands: hands.map((each, n) => (n === seat ? hand : each)),
      drawn: drawn + draw.length,
    };
  }

  /** @type {(position: Position, card: number) => Position} */
  function played(position, card) {
    const { deck, stacks, blue, red } = position;
    const [colour, value] = [deck.cards[card][0], Number(deck.cards[card][1])];
    if (stacks[colour] !== value - 1) return { ...position, red: red + 1 };
    const returned = value === TOP_VALUE ? 1 : 0;
    return {
      ...position,
      stacks: { ...stacks, [colour]: value },
      blue: Math.min(BLUE_TOKENS, blue + returned),
    };
  }

  /** The step must be possible. A penalty takes nobody's turn, and a red token when no blue one is left.
   * @type {typeof hanabiRules.after} */
  function after(position, step) {
    const { deck, seat, blue, red, drawn, lastTurns } = position;
    if (step[0] === "penalty")
      return step[1] === "blue" && blue ? { ...position, blue: blue - 1 } : { ...position, red: red + 1 };
    const turn = {
      seat: (seat + 1) % SEATS,
      lastTurns: drawn < deck.cards.length ? lastTurns : lastTurns - 1,
    };
    if (step[0] === "clue") return { ...position, blue: blue - 1, ...turn };
    if (step[0] === "discard") return { ...without(position, step[1]), blue: blue + 1, ...turn };
    return { ...played(without(position, step[1]), step[1]), ...turn };
  }

  return { start, refusal, after, score, ending };
})();
