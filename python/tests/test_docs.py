import re

from conftest import CHECKOUT


def test_the_manuals_samples_run(capsys):
    samples = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs" / "python.md").read_text(), re.S)
    assert len(samples) == 3
    exec("\n".join(samples), {})
    printed = capsys.readouterr().out
    assert "Rules for target" in printed and "metatree  0." in printed
