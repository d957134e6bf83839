"""The deals of duplicate rounds: preparing, stacking and releasing them."""
