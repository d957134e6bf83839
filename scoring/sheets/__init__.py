"""Score sheets, penalties and conflicts, and the referee's phone that enters them."""
