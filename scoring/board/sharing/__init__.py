"""What leaves the site: calendar files, link previews and pictures."""
