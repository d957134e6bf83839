"""What an uploaded file, or a kept copy, would change."""
