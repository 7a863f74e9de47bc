import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hangtime.settings")

application = get_wsgi_application()

# Load every view before the server forks, and spare the collector from going over them again and again.
get_resolver().check()
gc.freeze()
