from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """What came of a form, so that the same form sent again is answered without being carried out."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash of who sent what, and where.")
    message = models.TextField()
    path = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.message
