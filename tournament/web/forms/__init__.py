"""What makes every form safe: merging with what is stored, repeats, drafts, and secrets shown once."""
