"""Fields to draw, and a slow, plain reading of the draw's rules to judge them by."""

from collections import Counter
from itertools import chain

from games.draw.seating.pairing import Pair, draw
from games.rounds.formats import Seating

TEAMS, HALVES = Seating.TEAMS, Seating.HALVES
REGIONAL = [TEAMS] * 3
FINAL = [HALVES, HALVES, TEAMS, TEAMS]


def for_seeds(count):
    """One test for all the seeds. A failure names its seed."""

    def decorate(check):
        def test():
            for seed in range(count):
                try:
                    check(seed)
                except Exception as error:
                    error.add_note(f"With seed {seed}.")
                    raise

        return test

    return decorate


def field(full=0, half=0, first=1):
    """Team 7's pairs are 70 and 71. Full teams come first."""
    sizes = enumerate([2] * full + [1] * half, first)
    return [Pair(10 * team + side, team) for team, size in sizes for side in range(size)]


def pair(id):
    return id and Pair(id, id // 10)


def tables(*ids):
    return [(pair(one), pair(other)) for one, other in ids]


def seated(round):
    return sorted(pair for table in round if table for pair in table if pair)


def whole_event(pairs, seatings, seed):
    rounds = []
    for index, seating in enumerate(seatings):
        rounds.append(draw(pairs, seating, rounds, seed * 100 + index, ahead=seatings[index + 1 :]))
    return rounds


def assert_lawful(round, pairs, seating):
    assert seated(round) == sorted(pairs)
    assert sum(other is None for _, other in round) == len(pairs) % 2
    together = {one.team for one, other in round if other and one.team == other.team}
    full_teams = {team for team, size in Counter(pair.team for pair in pairs).items() if size == 2}
    assert together == (full_teams if seating is TEAMS else set())


def repeats(*rounds):
    """How many times two pairs met again, a pair had stand-ins again, and two teams met again."""
    played = [table for table in chain(*rounds) if table]
    mixed = [table for table in played if table[1] and table[0].team != table[1].team]
    meetings = (
        [frozenset(table) for table in mixed],
        [one for one, other in played if other is None],
        [frozenset((one.team, other.team)) for one, other in mixed],
    )
    return tuple(len(each) - len(set(each)) for each in meetings)


def every_round(pairs, seating):
    """Every lawful way to seat these pairs."""
    sizes = Counter(pair.team for pair in pairs)
    mixing = [pair for pair in pairs if seating is HALVES or sizes[pair.team] == 1]
    staying = [pair for pair in pairs if pair not in mixing]
    together = list(zip(staying[::2], staying[1::2], strict=True))
    return [together + mixed for mixed in _mixings(mixing + [None] * (len(mixing) % 2))]


def _mixings(seats):
    if not seats:
        yield []
        return
    first, *rest = seats
    for other in rest:
        if other is None or other.team != first.team:
            for others in _mixings([seat for seat in rest if seat != other]):
                yield [(first, other), *others]


def next_field(pairs, random, last_team):
    """The field after a withdrawal, a late arrival, both or neither."""
    teams = sorted({pair.team for pair in pairs})
    gone = random.sample(teams, random.choice([0, 0, 1, 1, 2]) if len(teams) > 3 else 0)
    late = field(random.random() < 0.2, random.random() < 0.4, first=last_team + 1)
    return [pair for pair in pairs if pair.team not in gone] + late
