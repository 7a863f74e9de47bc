from django.urls import path

from hangtime.operations import views

app_name = "operations"
urlpatterns = [
    path("operations/", views.status_page, name="status"),
    path("operations/reanalyses/", views.reanalyses, name="reanalyses"),
    path("metrics", views.metrics_page, name="metrics"),
]
