"""Reads teams out of a spreadsheet, free of Django. Start from `reading.read_spreadsheet`.

`mapping` guesses a role for each column, and `doubts` asks about the columns that it left out. `entries`
reads the rows and their statuses, `non_players` asks who may not be a player, `repeats` settles lines that
overlap, and `teams` checks the result.
"""
