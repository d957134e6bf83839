"""Reads teams out of a spreadsheet, free of Django. Start from `reading.read_spreadsheet`.

A grid gets a mapping of columns to roles (`mapping`); its rows are gathered by team (`entries`) and checked
(`teams`).
"""
