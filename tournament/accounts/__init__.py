"""Signing in, invitations, and the administrator’s list of organisers."""
