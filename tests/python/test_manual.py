"""The code in the Python page, run as it is printed."""

import re

from conftest import ROOT


def test_the_python_page(tmp_path, monkeypatch):
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert "\tPRP\t" in (tmp_path / "new.conllu").read_text(encoding="utf-8")
