"""The referee’s phone: tables, score sheets and penalties."""
