import pytest

from bot.rules.refusal import Refusal
from bot.store.backups import DAY
from bot.store.quota import Quota


def test_each_member_has_a_limit_of_their_own_for_the_day_in_whatever_order_they_come():
    quota, sizes = Quota(1), {5: 500_000, 2**63: 499_999, 1: 499_999, 7: 500_000, 6: -1}
    for _ in range(2):
        for member, size in sizes.items():
            quota.charge(member, 0, size)
    for member in (1, 6, 2**63):
        quota.charge(member, 0, 0)
    for member in (5, 7):
        with pytest.raises(Refusal, match="daily limit"):
            quota.charge(member, DAY - 1, 0)
    quota.charge(5, DAY, 0)
