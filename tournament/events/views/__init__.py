"""The pages that create an event and set it up."""
