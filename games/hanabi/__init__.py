"""The game itself: cards, rules engine and solver. Pure: no Django, no clock, no global random."""
