"""Reads teams out of a spreadsheet, free of Django. Start from `reading.read_spreadsheet`.

`mapping` guesses a role for each column, and `doubts` asks about the columns that it left out. `entries`
reads the rows and their statuses, `repeats` settles lines that overlap, and `teams` checks the result.
"""
