"""The pages that take a spreadsheet or typed names, and show how they were read."""
