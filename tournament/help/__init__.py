"""The manual and the rules inside the product, rendered from the Markdown files of `docs/`."""
