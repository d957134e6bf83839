"""Reads any spreadsheet into grids of text (`files`), and writes them (`writers`). Knows nothing of teams."""
