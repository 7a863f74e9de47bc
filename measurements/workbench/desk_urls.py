"""The editors' pages, and the one on which a contributor corrects a name."""

from django.urls import URLPattern, path

from measurements.workbench.forms import rearranging as forms
from measurements.workbench.views import catalogue, entries, issues, rearranging, review, rig_checks, spelling

GAME, CONFIGURATION = "review/games/<int:pk>/", "review/configurations/<int:pk>/"


def _rearranging(route: str, form: type[forms.RearrangeForm], name: str) -> URLPattern:
    return path(route, rearranging.rearrange, {"form_class": form}, name=name)


urlpatterns = [
    path("runs/<int:pk>/spelling/", spelling.correct, name="run-spelling"),
    path("review/games/", catalogue.games, name="desk-games"),
    path("review/log/", catalogue.log, name="desk-log"),
    path(GAME, catalogue.game_page, name="desk-game"),
    path(GAME + "differs/<int:other>/", catalogue.games_differ, name="games-differ"),
    _rearranging(GAME + "merge/", forms.MergeGamesForm, "merge-games"),
    _rearranging(GAME + "split/", forms.SplitGameForm, "split-game"),
    path(CONFIGURATION, catalogue.configuration_page, name="desk-configuration"),
    path(
        CONFIGURATION + "differs/<int:other>/", catalogue.configurations_differ, name="configurations-differ"
    ),
    _rearranging(CONFIGURATION + "change/", forms.ChangeConfigurationForm, "change-configuration"),
    _rearranging(CONFIGURATION + "merge/", forms.MergeConfigurationsForm, "merge-configurations"),
    _rearranging(CONFIGURATION + "move/", forms.MoveForm, "move-runs"),
    _rearranging(CONFIGURATION + "remove/", forms.RemoveEntriesForm, "remove-entries"),
    path("runs/<int:pk>/ask-for-changes/", review.decline, {"is_final": False}, name="run-ask-for-changes"),
    path("runs/<int:pk>/reject/", review.decline, {"is_final": True}, name="run-reject"),
    path("review/", review.queue, name="queue"),
    path("review/<int:pk>/", review.approve, name="approve"),
    path("review/publications/", review.publication_list, name="review-publications"),
    path("review/publications/<int:pk>/", review.publication_page, name="review-publication"),
    path("review/issues/", issues.planned, name="planned-issues"),
    path("review/issues/<int:number>/", issues.plan, name="planned-issue"),
    path("review/checks/", rig_checks.listing, name="desk-checks"),
    path("review/checks/<int:pk>/camera/", rig_checks.strike_out, name="rig-check-strike"),
    path("review/checks/<int:pk>/case.zip", rig_checks.export, name="rig-check-export"),
    path("review/enter/", entries.enter, name="enter"),
    path("review/import/", entries.import_sheet, name="import"),
    path("review/import/headings.csv", entries.headings, name="import-headings"),
]
