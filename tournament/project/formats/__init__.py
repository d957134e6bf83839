"""Where our date formats differ from Django's, by language."""
