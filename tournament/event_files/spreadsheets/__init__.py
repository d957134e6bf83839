"""An event's spreadsheets, as XLSX or CSV."""
