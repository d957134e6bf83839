"""Championships and leagues: their desk, letters, copies and workbook."""
