"""Kotlin, on the JVM."""
