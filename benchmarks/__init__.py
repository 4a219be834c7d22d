"""Benchmarks, most of which measure a baseline in the same run. Run `python3 build.py bench [NAME...]`.

Begin with `figures.py`, which defines what a benchmark reports, and `check.py`, a short example.
`__main__.py` lists the benchmarks and can compare them with another commit, using `compat.py` for names that
have moved. `browser.py` and `slow_line.py` support the benchmarks of the page.
"""
