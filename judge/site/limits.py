"""What the site takes from one person. The manual states each of these."""

from judge.model.limits import KIB, MIB

MAX_UPLOAD_BYTES = 4 * MIB  # also once it is unpacked
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 512 * KIB  # with the form around it
MAX_FILES = 200
MAX_OWN_INPUT_BYTES = 64 * KIB
MAX_SUBMISSIONS_A_MINUTE = 60
MAX_WAITING_SUBMISSIONS = 20
