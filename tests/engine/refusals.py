import pytest

from engine.reasons import RuleError


def refused(call, *args, **kwargs):
    """The code of the RuleError that the call must raise."""
    with pytest.raises(RuleError) as raised:
        call(*args, **kwargs)
    return raised.value.reason.code
