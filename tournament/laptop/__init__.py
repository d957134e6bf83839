"""The site on a volunteer's laptop: the launcher, letting phones connect, and the demo."""
