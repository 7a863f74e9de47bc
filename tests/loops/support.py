"""Pictures to upload, an editor at the page form, and readers of what the site serves."""

import csv
import io
from urllib.parse import urldefrag, urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image, ImageDraw, ImageSequence

from loops.models import Page
from tests.loops.markup import form_values, of_class, tree, words

LOOPS = "/animation-loops/"
BALL = f"{LOOPS}bouncing-ball/"
MAKE = f"{LOOPS}make/"
CREDIT = {
    "credit_title": "The Horse in Motion",
    "credit_author": "Eadweard Muybridge",
    "credit_url": "https://example.org/horse",
    "credit_licence": "CC-PDM-1.0",
    "credit_reason": "Published in 1878",
    "credit_modified": "cut into frames",
}


def picture(step, *, size=(80, 60)):
    """A hand at one of twelve places round a dial, on a ground whose red tells which."""
    image = Image.new("RGB", size, (20 * step, 200, 200))
    ImageDraw.Draw(image).pieslice((20, 10, 60, 50), 30 * step, 30 * step + 120, "black")
    return image


def steps_of(images):
    return [round(image.convert("RGB").getpixel((2, 2))[0] / 20) for image in images]


def sheet(count=12, columns=4):
    image = Image.new("RGB", (80 * columns, 60 * -(-count // columns)))
    for step in range(count):
        image.paste(picture(step), (step % columns * 80, step // columns * 60))
    return image


def saved(image, name="frame.png", **options):
    file = io.BytesIO()
    file.name = name
    image.save(file, **options)
    return SimpleUploadedFile(name, file.getvalue())


def table(response):
    assert response.status_code == 200, response.status_code
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8"))))


def decoded(response):
    """An animated picture's frames, and how many milliseconds each lasts."""
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open(io.BytesIO(response.content)))]
    return [frame.convert("RGB") for frame in frames], [frame.info["duration"] for frame in frames]


def broken_links(path, *, within=LOOPS):
    """Follow every link between pages as a reader. Animations are slow to make, and have their own tests."""
    client, waiting, pages, wanted = Client(), [path], {}, set()
    while waiting:
        address = waiting.pop()
        if address in pages:
            continue
        response = client.get(address)
        is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
        document = tree(response) if is_page and address.startswith(within) else None
        pages[address] = (response.status_code, document)
        for element in document.find(".//main").iter() if document is not None else ():
            link = urljoin(address, element.get("href") or element.get("src") or "")
            target, anchor = urldefrag(link.removeprefix("http://testserver"))
            if target.startswith("/") and not any(s in target for s in (".gif", ".apng", ".mp4", "s.png")):
                wanted.add((target, anchor))
                waiting.append(target)
    assert len(pages) > 10

    def exists(target, anchor):
        status, document = pages[target]
        return status == 200 and (not anchor or document.find(f".//*[@id='{anchor}']") is not None)

    return sorted(link for link in wanted if not exists(*link))


class Desk:
    """An editor who opens the form, changes some fields and presses a button."""

    def __init__(self, editor):
        self.client = Client()
        self.client.force_login(editor)

    def open(self, path):
        return form_values(of_class(tree(self.client.get(path)), "editor")[0])

    def send(self, path, action, fields):
        return self.client.post(path, self.open(path) | fields | {"action": action}, follow=True)

    def new(self, kind="ball", action="publish", *, slug="new-loop", **fields):
        usual = {"title": slug.title(), "slug": slug, "summary": "A loop."}
        return self.send(f"{LOOPS}edit/new/{kind}/", action, usual | fields)

    def horse(self, action="publish", **fields):
        usual = {"card_source": "Photographs", "card_year": "1878", "alt": "A horse gallops.", **CREDIT}
        upload = {"upload-pictures": saved(sheet(), "sheet.png"), "upload-columns": 4, "upload-rows": 3}
        return self.new("pictures", action, **{"slug": "horse", **usual, **upload, **fields})

    def path(self, slug):
        return f"{LOOPS}edit/{Page.objects.get(slug=slug).pk}/"

    def edit(self, slug, action="save", /, **fields):
        return self.send(self.path(slug), action, fields)

    def withdraw(self, slug):
        return self.client.post(f"{self.path(slug)}withdraw/", follow=True)


def chapter(body, heading="A section", index=0):
    return {f"chapters-{index}-heading": heading, f"chapters-{index}-body": body}


def complaints(response):
    """Errors beside fields and warnings above the form."""
    document = tree(response)
    found = [*of_class(document, "errorlist"), *of_class(document, "error"), *of_class(document, "warning")]
    return " ".join(map(words, found))
