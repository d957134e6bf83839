"""What every view stands on: access rules, form pages, live pages and addresses."""
