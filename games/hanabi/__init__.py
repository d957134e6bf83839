"""The card game itself, free of Django: cards, rules engine and solver."""
