"""What every action stands on: `change()`, the journal, refusals, language and names."""
