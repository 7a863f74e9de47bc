"""Uploaded pictures, checked and redrawn. What is stored has no metadata and a modest size."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageChops, ImageCms, ImageOps, ImageSequence, ImageStat, UnidentifiedImageError

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP", "AVIF")
MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 50
MAX_FRAMES = 96
MIN_FRAME_PX = 8
FRAME_PX = 720
PLATE_PX = 1600
COMPARED_PX = 128


@dataclass(frozen=True)
class Prepared:
    content: bytes
    extension: str
    width: int
    height: int
    change: float = 0


def prepare_plate(upload: UploadedFile) -> Prepared:
    with _opened(upload) as image:
        return _encoded(_shrunk(_upright(image), PLATE_PX))


def prepare_frames(uploads: Sequence[UploadedFile]) -> list[Prepared]:
    """In the order of their names, with 2 before 10. One animated file gives all its frames."""
    _check_count(len(uploads), min_count=1)
    frames = []
    for upload in sorted(uploads, key=_natural_order):
        with _opened(upload) as image:
            # A phone's JPEG may hold a second picture, such as a depth map, that is no frame.
            is_sequence = len(uploads) == 1 and image.format != "MPO"
            for picture in ImageSequence.Iterator(image) if is_sequence else [image]:
                _check_size(upload, picture)
                frames.append(_shrunk(_upright(picture), FRAME_PX))
                _check_count(len(frames), min_count=1)
    return _sequence(frames)


def prepare_sheet(upload: UploadedFile, *, columns: int, rows: int, count: int | None) -> list[Prepared]:
    """Cut on an even grid, row by row. `count` leaves out empty cells at the end."""
    count = count or columns * rows
    if count > columns * rows:
        raise ValidationError(f"A grid of {columns} × {rows} has {columns * rows} cells, not {count}.")
    _check_count(count, min_count=2)
    with _opened(upload) as image:
        sheet = _upright(image)
    width, height = sheet.width // columns, sheet.height // rows
    if min(width, height) < MIN_FRAME_PX:
        raise ValidationError(
            f"That grid cuts “{upload.name}” into cells of {width} × {height} px. "
            f"A frame must be at least {MIN_FRAME_PX} px each way."
        )
    corners = [
        (n % columns * sheet.width // columns, n // columns * sheet.height // rows) for n in range(count)
    ]
    return _sequence([_shrunk(sheet.crop((x, y, x + width, y + height)), FRAME_PX) for x, y in corners])


@contextmanager
def _opened(upload: UploadedFile) -> Iterator[Image.Image]:
    if (upload.size or 0) > MAX_MEGABYTES * 1_000_000:
        raise ValidationError(f"“{upload.name}” is larger than the limit of {MAX_MEGABYTES} MB.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(upload, formats=FORMATS)
        _check_size(upload, image)
        yield image
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(upload) from None
    except UnidentifiedImageError:
        raise ValidationError(
            f"“{upload.name}” is damaged, or is not a PNG, JPEG, GIF, WebP, TIFF, BMP or AVIF picture."
        ) from None
    except Exception as error:  # decoders raise nearly every kind on a broken file
        raise ValidationError(f"“{upload.name}” is damaged or cut short. Save it again.") from error


def _check_size(upload: UploadedFile, image: Image.Image) -> None:
    if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_many_pixels(upload)


def _too_many_pixels(upload: UploadedFile) -> ValidationError:
    return ValidationError(f"“{upload.name}” is larger than the limit of {MAX_MEGAPIXELS} megapixels.")


def _check_count(count: int, *, min_count: int) -> None:
    if count > MAX_FRAMES:
        raise ValidationError(f"A loop can have at most {MAX_FRAMES} frames.")
    if count < min_count:
        raise ValidationError("A loop needs at least 2 frames. To cut one sheet, give its columns and rows.")


def _natural_order(upload: UploadedFile) -> list[str]:
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", str(upload.name).lower())
    ]


def _upright(image: Image.Image) -> Image.Image:
    """As a viewer shows it, on white, in a new image that has none of the file's metadata."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # a 16-bit scan, which a plain conversion would turn white
        image = image.convert("I").point(lambda level: level / 257)
    flat = Image.new("RGB", image.size, "white")
    flat.paste(_in_srgb(image), mask=image.convert("RGBA"))
    return flat


def _in_srgb(image: Image.Image) -> Image.Image:
    """Phones and scanners use wider colour spaces, which look dull once the profile is dropped."""
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        with suppress(ImageCms.PyCMSError):  # viewers ignore a broken profile too
            standard = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), standard, outputMode="RGB") or image
    return image.convert("RGBA")


def _shrunk(image: Image.Image, longest: int) -> Image.Image:
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    return image


def _sequence(frames: list[Image.Image]) -> list[Prepared]:
    _check_count(len(frames), min_count=2)
    # Frames cropped by hand differ by a few pixels. Centring keeps their scale, which stretching would not.
    width, height = max(frame.width for frame in frames), max(frame.height for frame in frames)
    fitted = [Image.new("RGB", (width, height), "white") for _ in frames]
    for canvas, frame in zip(fitted, frames, strict=True):
        canvas.paste(frame, ((width - frame.width) // 2, (height - frame.height) // 2))
    small = [frame.resize((COMPARED_PX, COMPARED_PX)) for frame in fitted]
    differences = map(ImageChops.difference, small, small[1:] + small[:1])
    return [_encoded(f, sum(ImageStat.Stat(d).mean)) for f, d in zip(fitted, differences, strict=True)]


def _encoded(image: Image.Image, change: float = 0) -> Prepared:
    is_flat = image.getcolors(256) is not None  # drawings, pixel art and grey scans keep every pixel
    image.save(file := io.BytesIO(), "PNG" if is_flat else "JPEG", quality=90)
    return Prepared(file.getvalue(), "png" if is_flat else "jpg", image.width, image.height, change)
