"""Public sign-up, private links, and the organiser's pages of teams."""
