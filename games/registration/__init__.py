"""Who enters an event: sign-up, line-ups, attendance and team lists."""
