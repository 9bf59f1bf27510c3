"""The database. It is a stored format: a change here needs a migration.

Assignments and problems stay files, so rows refer to them by name.
"""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from judge.model.results import Student


class Role(models.TextChoices):
    STUDENT = "student"
    ASSISTANT = "assistant"
    TEACHER = "teacher"


class Person(AbstractBaseUser):
    login = models.TextField(unique=True)  # the roster's id
    name = models.TextField()
    email = models.TextField(default="")
    aliases = models.JSONField(default=list)  # the roster's other ids, by which a gradebook may know them
    role = models.TextField(choices=Role, default=Role.STUDENT)
    is_active = models.BooleanField(default=True)  # False: they have left, and their work is kept
    standing_extension_days = models.FloatField(default=0)  # on every assignment

    USERNAME_FIELD = "login"
    objects = BaseUserManager["Person"]()

    class Meta:
        indexes = (models.Index(fields=("role", "is_active", "name")),)

    @property
    def student(self) -> Student:
        return Student(self.login, self.name)


class TokenUse(models.TextChoices):
    API = "api"
    LINK = "link"  # sets a password, once


class Token(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="tokens")
    use = models.TextField(choices=TokenUse)
    digest = models.TextField(unique=True)
    created = models.DateTimeField(default=timezone.now)


class SignInTry(models.Model):
    """One that failed, or whose password is still being checked."""

    login = models.TextField()
    address = models.TextField()
    time = models.DateTimeField(default=timezone.now, db_index=True)


class Purpose(models.TextChoices):
    ATTEMPT = "attempt"  # only this one counts
    SAMPLES = "samples"
    OWN_INPUT = "own-input"


class Step(models.TextChoices):
    """What is still to be done for a submission, the most urgent first."""

    JUDGE = "judge"
    SEARCH = "search"  # for a small failing input
    REJUDGE = "rejudge"
    DONE = "done"


class Submission(models.Model):
    """This table is also the queue, so that no second record can disagree with it."""

    person = models.ForeignKey(Person, models.PROTECT, related_name="submissions", db_index=False)
    assignment = models.TextField()
    problem = models.TextField()
    received = models.DateTimeField()
    purpose = models.TextField(choices=Purpose, default=Purpose.ATTEMPT)
    language = models.TextField(default="")  # "": the files' names decide
    request_key = models.TextField(default="")  # a client that missed its receipt sends the same one again

    step = models.TextField(choices=Step, default=Step.JUDGE)
    available = models.DateTimeField(default=timezone.now)  # its place in the queue, or the end of its lease
    lease = models.TextField(default="")  # names the claim that is working on it
    faults = models.IntegerField(default=0)  # of the judge, in this step
    interruptions = models.IntegerField(default=0)  # how often the site died during this step

    own_input = models.BinaryField(default=bytes)

    class Meta:
        indexes = (
            models.Index(fields=("step", "available")),
            models.Index(fields=("person", "assignment", "problem")),
        )


class SubmittedFile(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    name = models.TextField()
    data = models.BinaryField()


class ResultState(models.TextChoices):
    CURRENT = "current"
    PROPOSED = "proposed"  # by a rejudging that has not been applied
    REPLACED = "replaced"


class StoredDispute(models.Model):
    """An expected answer against which several students' programs agree. Only the staff know of it."""

    assignment = models.TextField()
    problem = models.TextField()
    version = models.TextField()  # of the problem
    name = models.TextField()  # the stem of its files
    reason = models.TextField(default="")  # for the row of each student who is concerned
    witnesses = models.JSONField(default=list)  # the keys of their results
    test = models.TextField()  # the name of the test that it was found on
    input = models.TextField()  # this and the two answers are excerpts
    expected = models.TextField()
    other_answer = models.TextField()
    has_more_input = models.BooleanField()  # arguments or files
    has_files = models.BooleanField()  # False: they are too large to keep
    files = models.BinaryField()  # a zip of the test, as a teacher would store it

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("assignment", "problem", "version", "name"), name="each_dispute_once"
            ),
        )


class Result(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="results")
    state = models.TextField(choices=ResultState)
    created = models.DateTimeField(default=timezone.now)
    version = models.TextField()  # of the problem
    verdict = models.TextField()
    score = models.FloatField(null=True)
    max_score = models.FloatField(null=True)
    reason = models.TextField(default="")  # this and the next as in a Mark that needs attention
    students_reason = models.TextField(default="")
    is_judges_fault = models.BooleanField(default=False)  # so it is judged again at the next chance
    is_free = models.BooleanField(default=False)  # it costs no attempt
    possible_score = models.FloatField(null=True)  # the most that it could get, if it has none. None: any
    is_searched = models.BooleanField(default=True)  # False: a small failing input may yet be found
    notes = models.JSONField(default=list)  # for the teacher
    failure = models.TextField(default="")  # equal for results that fail the same tests in the same ways
    samples = models.JSONField(default=list)  # the names of the tests that were samples then
    document = models.BinaryField()  # a submission of the results JSON, compressed
    # The program gives the other answer of this dispute.
    dispute = models.ForeignKey(StoredDispute, models.SET_NULL, null=True, related_name="results")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("submission", "state"),
                condition=~models.Q(state=ResultState.REPLACED),
                name="a_submission_counts_once",
            ),
        )
        indexes = (
            models.Index(
                fields=("submission",),
                condition=models.Q(state=ResultState.PROPOSED),
                name="proposed_results",
            ),
            models.Index(
                fields=("state",), condition=models.Q(is_judges_fault=True), name="faults_of_the_judge"
            ),
        )


class Standing(models.Model):
    """A summary of one person's results on one problem, which keeps the class's page quick.

    No grade is ever read from here.
    """

    person = models.ForeignKey(Person, models.CASCADE, related_name="standings", db_index=False)
    assignment = models.TextField()
    problem = models.TextField()
    attempts = models.IntegerField()
    is_solved = models.BooleanField()
    has_trouble = models.BooleanField()  # some attempt has no score
    version = models.TextField()  # "": its attempts were judged on several versions of the problem
    failure = models.TextField()  # that of the latest attempt, unless the problem is solved
    latest = models.ForeignKey(Submission, models.CASCADE, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("person", "assignment", "problem"), name="one_standing_each"),
        )
        indexes = (models.Index(fields=("assignment", "problem")),)


class StoredAdjustment(models.Model):
    """Its fields mean what they do in an `Adjustment`."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="adjustments", db_index=False)
    assignment = models.TextField(db_index=True)
    problem = models.TextField()
    score = models.FloatField(null=True)
    in_percent = models.BooleanField(default=False)
    is_final = models.BooleanField(default=False)
    change = models.FloatField(null=True)
    extension_days = models.FloatField(null=True)
    days_late = models.FloatField(null=True)
    comment = models.TextField(default="")
    tests_gave = models.FloatField(null=True)  # when the score was set

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("person", "assignment", "problem"), name="one_adjustment_each"),
        )


class GradeChange(models.Model):
    """A line of the record. Lines are only ever added."""

    time = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(
        Person, models.PROTECT, null=True, related_name="+"
    )  # None: the course's files
    person = models.ForeignKey(Person, models.PROTECT, related_name="grade_changes")
    assignment = models.TextField(db_index=True)
    what = models.TextField()
    before = models.TextField()
    after = models.TextField()


class AssignedName(models.Model):
    """The name of a problem that an assignment has had. Such a problem is never served by itself."""

    name = models.TextField(primary_key=True)


class ExportedScore(models.Model):
    """A score that went into a gradebook, and so may be replaced there."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    assignment = models.TextField()
    score = models.FloatField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("assignment", "person", "score"), name="each_score_once"),
        )
