"""The pages that list events: the home page, and the cards that it shares with a season’s page."""
