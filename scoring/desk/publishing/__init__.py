"""The organisers’ pages of links, pictures and embed codes."""
