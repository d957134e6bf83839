"""The draw, free of Django. Start from `pairing.draw`."""
