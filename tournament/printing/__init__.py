"""Pages made to be printed: sheets, draws, signs, standings and diplomas."""
