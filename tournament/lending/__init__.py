"""The site's side of lending an event to a laptop. `tournament.laptop.borrowing` is the other.

An event has one writer. While it is lent, `change()` refuses on the site, and each update from the laptop
is a whole event file that replaces the site's copy. Nothing is merged.
"""
