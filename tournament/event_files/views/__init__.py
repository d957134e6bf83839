"""The pages that download, upload and restore an event."""
