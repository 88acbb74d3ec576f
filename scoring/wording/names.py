import re

_NUMBERED = re.compile(r"(?= \(\d+\)$)")  # a namesake: "Karl Meier (2)"


def short_names(names: list[str]) -> list[str]:
    """Shortens each name to its first word, or else its last, if nobody else at the table has that word."""
    parts = [_NUMBERED.split(name) for name in names]

    def shortest(plain: str, number: str = "") -> str:
        own = plain.split()
        others = {word for each, *_number in parts if each != plain for word in each.split()}
        telling = (word for word in (own[0], own[-1]) if word not in others and word[-1].isalpha())
        return next(telling, plain) + number

    return [shortest(*each) for each in parts]
