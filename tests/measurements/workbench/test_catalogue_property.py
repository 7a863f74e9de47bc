"""Random entries, corrections, merges and withdrawals, checked after each."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError

from measurements.models import Configuration, Entry, Game, Publication
from measurements.public import index
from measurements.public.models import Listing
from measurements.services import back_catalogue, merging, moving, naming, review
from measurements.services.spreadsheet.columns import FIGURES
from measurements.services.spreadsheet.sheet import Sheet
from measurements.snapshot.values import JUMP_FIGURES
from tests.support.desk import figures_in, rearranged
from tests.support.runs import jumps, measured

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

COLUMNS = ("air_time", "apex_hold", "coyote_slow", "coyote_fast", "buffer", "buffer_away", "buffer_changing")
DATES = {"2": "2019-03-01", "5": "2020-03-01", "7": "2021-03-01"}
STEPS = 45


def key_of(figure, part):
    return f"{figure}:{part}" if part else figure


def seen():
    """By configuration. A whole window is left out, since it follows its parts."""
    return {
        each.configuration_id: {k: v for k, v in figures_in(each).items() if k not in ("coyote", "buffer")}
        for each in Publication.objects.current()
    }


class Desk:
    """Each move returns the figures that it may change, by configuration. Every entered value is unique."""

    def __init__(self, seed, contributor, editor):
        self.chance, self.contributor, self.editor = random.Random(seed), contributor, editor
        self.values, self.merged = iter(range(40, 600)), set()

    def pick(self, rows):
        if not (rows := list(rows.order_by("pk"))):
            raise ValidationError("Nothing to pick.")
        return self.chance.choice(rows)

    def names(self):
        known = list(
            Configuration.objects.at_the_desk().order_by("pk").values_list("game__title", "platform")
        )
        new = self.chance.choice(["Leap", "Bound", "Vault"]), self.chance.choice(["Console", "PC"])
        return dict(zip(("game", "platform"), self.chance.choice([*known, new]), strict=True))

    def enter(self):
        cells = {
            column: next(self.values) for column in self.chance.sample(COLUMNS, self.chance.randint(1, 3))
        }
        issue = self.chance.choice(["", "", *DATES])
        row = self.names() | {"frame_rate": 60, "issue": issue, "date": DATES.get(issue, "")} | cells
        batch = back_catalogue.enter(
            sheet=Sheet({1: {k: str(v) for k, v in row.items()}}), editor=self.editor
        )
        if batch.faults:
            raise ValidationError(str(batch.faults[0]))
        typed = {key_of(*FIGURES[column]): value for column, value in cells.items()}
        assert typed.items() <= figures_in(batch.publications[0]).items()
        pk = batch.publications[0].configuration_id
        assert issue or typed.items() <= seen()[pk].items()
        return {pk: set(typed)}

    def approve(self):
        run = measured(self.contributor, jumps(2), **self.names())
        review.approve(runs=[run], editor=self.editor)
        return {run.configuration_id: set(JUMP_FIGURES)}

    def withdraw(self):
        publication = self.pick(Publication.objects.standing())
        is_current = Publication.objects.current().filter(pk=publication.pk).exists()
        review.withdraw(publication=publication, editor=self.editor, notice="A mistake.")
        assert not (is_current and publication.configuration_id in seen())
        return {publication.configuration_id: set(figures_in(publication))} if is_current else {}

    def rename(self):
        game = self.pick(Game.objects.at_the_desk())
        naming.describe_game(game=game, editor=self.editor, title=f"Game {next(self.values)}")
        return {}

    def merge(self):
        one = self.pick(Configuration.objects.at_the_desk())
        other = self.pick(Configuration.objects.at_the_desk().exclude(pk=one.pk))
        before = seen()
        if one.game == other.game:
            rearranged(self.editor, merging.merge_configurations, one, other)
        else:
            rearranged(self.editor, merging.merge_games, one.game, other.game)
        after, touched = seen(), {}
        for old, new in Configuration.objects.exclude(merged_into=None).values_list("pk", "merged_into"):
            assert old not in after
            for key, value in before.get(old, {}).items():
                rivals = {value, before.get(new, {}).get(key)}
                assert after[new][key] in rivals or new not in before or key in JUMP_FIGURES
            touched[old] = set(before.get(old, ()))
            touched[new] = touched.get(new, set()) | touched[old]
            if old not in before and old not in self.merged:  # what stands of it returns, as previewed
                touched[new] |= set(after.get(new, ()))
            self.merged.add(old)
        return touched

    def move(self):
        entry = self.pick(Entry.objects.in_force())
        to = self.pick(Configuration.objects.at_the_desk().exclude(pk=entry.configuration_id))
        rearranged(self.editor, moving.move, entry.configuration, run_ids=[], entry_ids=[entry.pk], to=to)
        return {pk: {key_of(entry.figure, entry.part)} for pk in (entry.configuration_id, to.pk)}

    def remove(self):
        entry = self.pick(Entry.objects.in_force())
        rearranged(self.editor, moving.remove_entries, entry.configuration, [entry.pk], "Misread.")
        assert entry.min not in seen().get(entry.configuration_id, {}).values()
        return {entry.configuration_id: {key_of(entry.figure, entry.part)}}


@pytest.mark.parametrize("seed", range(4))
def test_no_frozen_byte_changes_and_no_untouched_figure_moves(client, contributor, editor, seed):
    desk, frozen, done, displaced = Desk(seed, contributor, editor), {}, Counter(), set()
    weights = {"enter": 9, "approve": 1, "withdraw": 2, "rename": 1, "merge": 2, "move": 2, "remove": 1}

    def bytes_of(publication):
        names = ("figures.csv", "trials.csv", "findings.csv", "citation.ris")
        files = [client.get(publication.get_absolute_url() + name) for name in names]
        assert {file.status_code for file in files} == {200}
        return publication.content, [file.content for file in files]

    for step in range(STEPS):
        [name] = desk.chance.choices(list(weights), weights.values())
        before, touched = seen(), {}
        with suppress(ValidationError):  # a refusal must change nothing
            touched = getattr(desk, name)()
            done[name] += 1
        after = seen()
        for pk, figures in before.items():
            moved = {
                key
                for key in {*figures, *after.get(pk, ())}
                if figures.get(key) != after.get(pk, {}).get(key)
            }
            assert moved <= touched.get(pk, set()), (step, name, pk)
            if name == "enter":
                displaced |= {figures[key] for key in moved & figures.keys() if figures[key] >= 40}
        assert not displaced & {value for figures in after.values() for value in figures.values()}, (
            step,
            name,
        )
        assert set(Listing.objects.values_list("configuration", flat=True)) == set(after)
        for publication in Publication.objects.public().exclude(pk__in=frozen):
            frozen[publication.pk] = bytes_of(publication)

    for publication in Publication.objects.public():
        assert bytes_of(publication) == frozen[publication.pk]
    assert dict(Publication.objects.values_list("pk", "content")) == {
        pk: kept[0] for pk, kept in frozen.items()
    }
    listed = client.get("/games/").text
    index.rebuild()
    assert client.get("/games/").text == listed
    assert min(done[name] for name in ("enter", "withdraw", "merge")) > 0, done
