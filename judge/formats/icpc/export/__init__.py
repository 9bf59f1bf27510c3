"""Writing a problem as a package for other tools."""

from enum import StrEnum


class Format(StrEnum):
    ICPC = "icpc"  # 2025-09
    LEGACY = "icpc-legacy"
    DOMJUDGE = "domjudge"  # legacy, with DOMjudge's additions

    @property
    def legacy(self) -> bool:
        return self is not Format.ICPC
