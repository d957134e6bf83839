"""The desk, and the pages that change a round."""
