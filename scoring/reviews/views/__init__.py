"""The referee's recorder, and the public pages of deals and reviews."""
