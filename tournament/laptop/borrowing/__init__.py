"""The laptop's side of a loan. `tournament.lending` is the site's, and has the protocol."""
