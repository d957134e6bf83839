"""The site on a volunteer's laptop: starting it, connecting phones, the demo and a forgotten password."""
