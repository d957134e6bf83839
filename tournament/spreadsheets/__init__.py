"""Any spreadsheet file to grids of text (`files`), and back (`writers`). It knows nothing of teams."""
