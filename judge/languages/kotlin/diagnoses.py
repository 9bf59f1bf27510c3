"""Kotlin's programs run on the JVM, and its compiler writes the usual form of message."""

from judge.languages.generic.diagnoses import diagnose_build as diagnose_build
from judge.languages.java.diagnoses import diagnose as diagnose
