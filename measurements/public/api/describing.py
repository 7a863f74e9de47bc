"""Records as `measurements.public.api.shapes`."""

from msgspec import UNSET

from measurements.charts.figures import DisplayFigure, measured_figures
from measurements.charts.motion import measured_motion
from measurements.models import Game, Issue
from measurements.public.api import shapes
from measurements.public.models import Change, IndexedPublication
from measurements.public.row_builder import RowBuilder, SiteUrls
from measurements.public.rows import select
from measurements.public.works import PACKAGE, table_names
from measurements.snapshot.values import Pool
from publishing.licences import CC_BY


def game(site: SiteUrls, game: Game) -> shapes.PublishedGame:
    return select(shapes.PublishedGame, game, page=site.url("game", game.slug), other_names=game.other_names)


def configuration(
    site: SiteUrls, indexed: IndexedPublication, merged: list[int]
) -> shapes.PublishedConfiguration:
    outline = indexed.configuration.named_now(indexed.outline)
    return shapes.PublishedConfiguration(
        id=indexed.configuration_id,
        page=site.url("configuration", indexed.configuration_id),
        game=game(site, indexed.configuration.game),
        platform=outline.platform,
        version=outline.version,
        game_fps=outline.game_fps,
        display=outline.display,
        controller=outline.controller,
        settings=outline.settings,
        publication=publication(site, indexed),
        merged=merged,
    )


def publication(site: SiteUrls, indexed: IndexedPublication) -> shapes.PublishedVersion:
    builder, record, outline = site.outlined(indexed), indexed.publication, indexed.outline
    files = (
        *(f"{name}.csv" for name in table_names(indexed.has_motion, outline.has_entered_figures)),
        PACKAGE,
    )
    return shapes.PublishedVersion(
        id=indexed.pk,
        configuration=indexed.configuration_id,
        number=indexed.number,
        page=builder.page,
        is_demonstration=outline.is_demonstration,
        conditions=select(shapes.PublishedConditions, outline),
        issue=record.issue.number if record.issue else None,
        released_at=record.released_at,
        editor=record.editor_name,
        self_approved=record.self_approved,
        note=record.note,
        explanation=outline.explanation,
        speeds_note=outline.speeds_note,
        engine_version=record.engine_version,
        licence=CC_BY.id,
        variants=[_variant(builder, pool) for pool in outline.pools],
        trials=f"{site.url('api-trial-list')}?publication={indexed.pk}",
        downloads={name: builder.page + name for name in files},
    )


def issue(site: SiteUrls, issue: Issue) -> shapes.PublishedIssue:
    publications = f"{site.url('api-publication-list')}?issue={issue.number}"
    page = site.url("issue", issue.number)
    return shapes.PublishedIssue(issue.number, issue.title, issue.release_at, page, publications)


def change(site: SiteUrls, change: Change) -> shapes.PublishedChange:
    record, is_withdrawal = change.publication, change.kind == Change.Kind.WITHDRAWN
    return shapes.PublishedChange(
        id=change.pk,
        kind="withdrawn" if is_withdrawal else "released",
        at=change.at,
        publication=record.pk,
        configuration=record.configuration_id,
        version=record.number,
        game=record.configuration.game.slug,
        page=site.origin + record.get_absolute_url(),
        notice=record.withdrawal.notice if is_withdrawal else "",
    )


def _variant(builder: RowBuilder, pool: Pool) -> shapes.PublishedVariant:
    def part(figure: DisplayFigure) -> object:
        presses = [select(shapes.PublishedPress, press) for press in figure.presses]
        return builder.cited(
            shapes.VariantFigurePart, figure.name, figure, presses=presses, advice=builder.advice(figure)
        )

    motion = {
        each.name: builder.cited(shapes.VariantMotion, each.name, each) for each in measured_motion(pool)
    }
    return shapes.PublishedVariant(
        variant=pool.variant,
        figures={
            whole.name: builder.cited(
                shapes.VariantFigure,
                whole.name,
                whole,
                parts=[*map(part, whole.parts)],
                advice=builder.advice(whole),
            )
            for whole in measured_figures(pool)
        },
        findings=[
            builder.cited(shapes.VariantFinding, f"cause-{each.cause}", each) for each in pool.result.findings
        ],
        checklist=[select(shapes.VariantChecklistItem, item) for item in pool.result.checklist],
        runs=[
            select(
                shapes.VariantRun,
                run,
                rig_check=select(shapes.VariantRigCheck, run.rig_check) if run.rig_check else UNSET,
            )
            for run in pool.runs
        ],
        motion=motion if builder.has_motion else UNSET,
    )
