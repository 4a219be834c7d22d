"""Programs that build, check and generate pygrid. They are not part of the installed package.

`build.py` runs most of them. Start with `website.py`, which assembles the site from the page's scripts
(`web_bundle.py`), Python (`python_bundle.py`) and the translations (`languages.py`). `toolchain.py` installs
what they need, and `checks.py` lists the checks. `levels/` and `train/` generate the levels and the solver's
weights.
"""
