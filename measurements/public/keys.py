"""A platform as it is filtered."""


def platform_key(platform: str) -> str:
    return " ".join(platform.casefold().split())
