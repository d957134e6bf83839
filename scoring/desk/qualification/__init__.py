"""Choosing a regional’s finalist."""
