"""Registration, check-in, late changes and privacy."""
