"""Frames for the viewer: a cache of bounded size. Workers draw those that a page has asked for."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from measurements.engine.corrections import EVENTS
from measurements.engine.results import Trial
from measurements.models import FrameBlock, Job, Run
from measurements.services import jobs
from measurements.services.locks import lock_run_alone
from measurements.snapshot.values import StoredTrial

Urgency = FrameBlock.Urgency
LENGTH = FrameBlock.LENGTH

BLOCKS_A_JOB = 32  # few enough that a frame which someone awaits is soon next
MAX_BLOCKS = 1500  # for one run
MAX_AHEAD = 600  # blocks drawn before anyone asks for them
NEARBY = 64  # frames either side of one that someone awaits
KEPT_FOR = timedelta(days=14)
REST_AFTER_FAILURE = timedelta(minutes=1)


class NoSuchFrame(Exception):
    """The text is for the person who asked."""


def picture(run: Run, frame: int) -> bytes | None:
    """A capture frame as JPEG, or None while a worker fetches it."""
    if not 0 <= frame < run.frames:
        raise NoSuchFrame(f"This capture has no frame {frame}.")
    index, place = divmod(frame, LENGTH)
    block = run.frame_blocks.filter(index=index, sizes__isnull=False).first()
    if block and block.sizes:
        if not block.sizes[place]:
            raise NoSuchFrame(f"Frame {frame} is damaged in the video.")
        try:
            with block.pictures.open("rb") as pictures:
                pictures.seek(sum(block.sizes[:place]))
                return bytes(pictures.read(block.sizes[place]))
        except FileNotFoundError:  # dropped just now, or lost
            block.delete()
    if still := run.stills.filter(frame=frame).first():
        with contextlib.suppress(FileNotFoundError), still.image.open("rb") as image:
            return bytes(image.read())
    if not run.video:
        raise NoSuchFrame("This run's video has been deleted.")
    if failure := _recent_failure(run):
        raise NoSuchFrame(f"{failure.error} Try again in a minute.")
    request_frames(run, range(frame - NEARBY, frame + NEARBY + 1), Urgency.AWAITED)
    return None


def request_event_frames(run: Run, trials: Iterable[Trial | StoredTrial]) -> None:
    around = (range(frame - 2, frame + 2) for trial in trials for frame in _events(trial))
    request_frames(run, (frame for frames in around for frame in frames), Urgency.EVENT)


def request_trial_frames(run: Run, trials: Iterable[Trial | StoredTrial]) -> None:
    spans = (range(min(events) - 16, max(events) + 16) for events in map(_events, trials) if events)
    request_frames(run, (frame for span in spans for frame in span), Urgency.SPARE)


@transaction.atomic
def request_frames(run: Run, frames: Iterable[int], urgency: int) -> None:
    if not ((locked := lock_run_alone(run.pk)) and locked.video):
        return
    count = run.frames
    indices = sorted({frame // LENGTH for frame in frames if 0 <= frame < count})[:MAX_AHEAD]
    run.frame_blocks.filter(index__in=indices).update(
        urgency=Greatest("urgency", int(urgency)), requested_at=timezone.now()
    )
    blocks = (FrameBlock(run=run, index=index, urgency=urgency) for index in indices)
    FrameBlock.objects.bulk_create(blocks, ignore_conflicts=True)
    surplus = run.frame_blocks.order_by("-requested_at").values_list("pk", flat=True)[MAX_BLOCKS:]
    discard(FrameBlock.objects.filter(pk__in=list(surplus)))
    queue_requested(run)


def queue_requested(run: Run) -> None:
    """Queue a job for any frames that are still requested. Call with the run's row locked."""
    if _requested(run).exists() and not jobs.active_job(run):
        run.jobs.filter(kind=Job.Kind.FRAMES, state=Job.State.DONE).delete()
        jobs.enqueue(run, Job.Kind.FRAMES)


def next_frames(run: Run) -> list[int]:
    blocks = list(_requested(run).order_by("-urgency", "-requested_at", "index")[:BLOCKS_A_JOB])
    starts = sorted(block.index * LENGTH for block in blocks if block.urgency == blocks[0].urgency)
    count = run.frames
    return [frame for start in starts for frame in range(start, min(start + LENGTH, count))]


def in_blocks(pictures: Mapping[int, bytes]) -> dict[int, list[bytes]]:
    blocks = defaultdict(list)
    for frame in sorted(pictures):
        blocks[frame // LENGTH].append(pictures[frame])
    return blocks


def store(run: Run, blocks: Mapping[int, list[bytes]], names: dict[int, str]) -> None:
    """`names` are the blocks' stored files. Those that are used are taken out of it."""
    if not blocks:  # or the same requests would bring the same job for ever
        _requested(run).delete()
    for block in _requested(run).filter(index__in=blocks):
        block.sizes = [len(jpeg) for jpeg in blocks[block.index]]
        block.size, block.pictures = sum(block.sizes), names.pop(block.index)
        block.save()


def discard(blocks: QuerySet[FrameBlock]) -> None:
    """Call with their run's row locked."""
    files = [block.pictures for block in blocks if block.pictures]
    blocks.delete()
    transaction.on_commit(lambda: [file.delete(save=False) for file in files], robust=True)


def expire_frames() -> None:
    old = FrameBlock.objects.filter(requested_at__lt=timezone.now() - KEPT_FOR)
    _drop(old.values_list("run", "pk"))
    trim_cache()


def trim_cache() -> None:
    """Drop the frames that were asked for longest ago, until the rest fit."""
    excess = (FrameBlock.objects.aggregate(size=Sum("size"))["size"] or 0) - settings.FRAME_CACHE_BYTES
    if excess <= 0:
        return
    chosen = []
    drawn = FrameBlock.objects.filter(size__gt=0).order_by("requested_at", "urgency", "-index")
    for run_id, pk, size in drawn.values_list("run", "pk", "size"):
        chosen.append((run_id, pk))
        if (excess := excess - size) <= 0:
            break
    _drop(chosen)


def _drop(blocks: Iterable[tuple[int, int]]) -> None:
    """Pairs of a run's id and a block's. A transaction for each run, which is all that it may lock."""
    by_run = defaultdict(list)
    for run_id, pk in blocks:
        by_run[run_id].append(pk)
    for run_id, ids in by_run.items():
        with transaction.atomic():
            lock_run_alone(run_id)
            discard(FrameBlock.objects.filter(pk__in=ids))


def _requested(run: Run) -> QuerySet[FrameBlock]:
    return run.frame_blocks.filter(sizes__isnull=True)


def _events(trial: Trial | StoredTrial) -> list[int]:
    return [frame for event in EVENTS if (frame := getattr(trial, event)) is not None]


def _recent_failure(run: Run) -> Job | None:
    since = timezone.now() - REST_AFTER_FAILURE
    return run.jobs.filter(kind=Job.Kind.FRAMES, state=Job.State.FAILED, heartbeat_at__gt=since).last()
