"""What every view stands on: access rules, forms, live pages and URLs."""
