"""The desk itself: rounds, draws, tables and the one next step."""
