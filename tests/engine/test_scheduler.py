from judge.engine.scheduler import Priority, Scheduler


class EndlessWork:
    priority, wants_slot = Priority.NORMAL, True

    def __init__(self, owner, turns):
        self.owner, self.turns = owner, turns

    def start(self, free_share):
        self.turns.append(self)


def test_an_owner_who_comes_during_a_turn_waits_for_that_turn_only():
    scheduler, turns = Scheduler(lambda: 1), []
    for owner in ("ann", "ann", "ann", "bob"):
        scheduler.add(EndlessWork(owner, turns))
    for _ in range(3):
        scheduler.end_turn(turns[-1])
        scheduler.release()
    assert [claim.owner for claim in turns] == ["ann", "bob", "ann", "bob"]
