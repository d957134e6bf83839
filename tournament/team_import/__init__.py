"""Registers teams and players from a spreadsheet or from pasted names."""
