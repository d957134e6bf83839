"""Who enters an event: sign-up, private links, lone players, line-ups and attendance."""
