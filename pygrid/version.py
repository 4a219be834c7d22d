"""The number of this release. CHANGELOG.md describes each release."""

__version__ = "2.0.0"
