"""What every action stands on: `change()`, locks, the journal, refusals, jobs, mail and names."""
