"""Spreadsheets in and out, free of Django. Start from `reading.read_spreadsheet` and from `writers`.

A file becomes grids of text (`files`); a grid gets a mapping of columns to roles (`mapping`); its rows
are gathered by team (`entries`); and each team is checked (`teams`).
"""
