"""What all forms share: idempotency, merging of concurrent edits, drafts, and showing new secrets."""
