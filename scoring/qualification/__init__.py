"""Sending a regional's finalist to the final."""
