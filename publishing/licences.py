from dataclasses import dataclass


@dataclass(frozen=True)
class Licence:
    id: str  # SPDX
    name: str
    url: str


def _creative_commons(terms: str, version: str) -> Licence:
    url = f"https://creativecommons.org/licenses/{terms.lower()}/{version}/"
    return Licence(f"CC-{terms}-{version}", f"CC {terms} {version}", url)


CC_BY = _creative_commons("BY", "4.0")
CC0 = Licence("CC0-1.0", "CC0 1.0", "https://creativecommons.org/publicdomain/zero/1.0/")
PUBLIC_DOMAIN = Licence("CC-PDM-1.0", "Public domain", "https://creativecommons.org/publicdomain/mark/1.0/")

# Only licences that allow cutting, resizing and passing on, since every download does all three.
LICENCES = {
    licence.id: licence
    for licence in (
        CC_BY,
        *(_creative_commons("BY", version) for version in ("3.0", "2.0")),
        *(_creative_commons("BY-SA", version) for version in ("4.0", "3.0", "2.0")),
        CC0,
        PUBLIC_DOMAIN,
    )
}
