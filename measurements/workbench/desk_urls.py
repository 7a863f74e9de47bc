"""The editors' pages."""

from django.urls import path

from measurements.workbench.views import entries, issues, review

urlpatterns = [
    path("runs/<int:pk>/ask-for-changes/", review.decline, {"is_final": False}, name="run-ask-for-changes"),
    path("runs/<int:pk>/reject/", review.decline, {"is_final": True}, name="run-reject"),
    path("review/", review.queue, name="queue"),
    path("review/<int:pk>/", review.approve, name="approve"),
    path("review/publications/", review.publication_list, name="review-publications"),
    path("review/publications/<int:pk>/", review.publication_page, name="review-publication"),
    path("review/issues/", issues.planned, name="planned-issues"),
    path("review/issues/<int:number>/", issues.plan, name="planned-issue"),
    path("review/enter/", entries.enter, name="enter"),
    path("review/import/", entries.import_sheet, name="import"),
    path("review/import/headings.csv", entries.headings, name="import-headings"),
]
