from django.dispatch import Signal

# Sent inside the transaction, with `publications`, once readers have gained or lost sight of them.
visibility_changed = Signal()
