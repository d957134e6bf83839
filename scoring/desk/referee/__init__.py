"""The pages where scores and penalties are entered: a referee’s phone, and a table’s own."""
