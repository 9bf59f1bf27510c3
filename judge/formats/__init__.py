"""Other tools' formats: problem packages, LMS files and CI reports."""
