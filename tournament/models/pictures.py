"""Uploaded logos. They are in the database, so that every backup has them."""

from django.db import models
from django.urls import reverse


class Picture(models.Model):
    """A PNG that `core.pictures` has re-encoded. It never changes, and several events may share it."""

    digest = models.CharField(max_length=32, primary_key=True)
    content = models.BinaryField()

    @staticmethod
    def url_of(digest: str | None) -> str:
        """Takes a `logo_id`, so that a page can show a logo without loading it."""
        return reverse("picture", args=[digest]) if digest else ""
