from django.db import models


class Site(models.Model):
    """One row, from the first automatic backup on. It is backed up too, so a restored site keeps its mark."""

    mark = models.CharField(max_length=6, help_text="In the names of this site's backups.")

    def __str__(self) -> str:
        return self.mark
