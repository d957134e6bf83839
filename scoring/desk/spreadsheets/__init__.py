"""Importing teams from a spreadsheet, and exporting to one."""
