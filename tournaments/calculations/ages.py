"""The federation's age classes."""

JUNIORS_UNDER = 21
_SENIORS_FROM = {2022: 60, 2023: 61, 2024: 62, 2025: 63, 2026: 64, 2027: 65}  # it rose by one each year
FORMER_AGES = {"juniors": JUNIORS_UNDER, "seniors": 60}  # of a ranking that was stored without its limit


def usual_age(kind: str, year: int) -> int | None:
    """Returns the federation's age limit, or None for a ranking that does not go by age."""
    seniors = _SENIORS_FROM[min(max(year, min(_SENIORS_FROM)), max(_SENIORS_FROM))]
    return {"juniors": JUNIORS_UNDER, "seniors": seniors}.get(kind)


def is_in_age_class(kind: str, limit: int | None, year: int, birth_year: int | None) -> bool:
    """Juniors are younger than the limit on 1 January of that year, and seniors at least as old."""
    if not (limit and birth_year):
        return False
    return (year - 1 - birth_year < limit) == (kind == "juniors")
