"""A Kotlin program starts in a class, as a Java program does."""

from judge.languages.java.conventions import JvmConventions


class Conventions(JvmConventions):
    pass
