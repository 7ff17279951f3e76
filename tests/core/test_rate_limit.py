from bot.core.limits import RateLimit


def test_an_allowance_is_one_users_own_and_comes_back_with_the_next_minute():
    now = [0]
    allowance = RateLimit(2, lambda: now[0])
    allowance.spend(1)
    assert not allowance.is_spent(1)
    allowance.spend(1)
    now[0] = 59
    assert allowance.is_spent(1)
    assert not allowance.is_spent(2)
    now[0] = 60
    assert not allowance.is_spent(1)
