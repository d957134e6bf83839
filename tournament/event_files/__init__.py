"""An event in and out: its file, its earlier versions and its spreadsheets."""
