"""Copying an event or a season to a new date, and the workbook of a whole season."""
