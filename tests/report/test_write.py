import json
import os
import re
import subprocess
import sys
from dataclasses import asdict

import matplotlib
import pytest

from ordering.errors import InputError
from ordering.reproduction.findings import Figure, Table
from ordering.reproduction.report import write
from ordering.reproduction.report.loading import read_folder
from ordering.reproduction.report.write import write_report
from tests.report.fixtures import debates, news, save

PAGES = ("report.html", "report.md", "tables.tex")


def pages(folder):
    write_report(folder)
    return [(folder / page).read_text(encoding="utf-8") for page in PAGES]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder = save(tmp_path_factory.mktemp("both"), debates(), news())
    assert write_report(folder) == folder / "report.html"
    return {name: text.decode() for name, text in contents(folder).items()}


def test_it_opens_with_the_claims_of_both_papers(both):
    assert re.findall("^## (.*)", both["report.md"], re.MULTILINE) == [
        "Claims and verdicts",
        "Our figures beside theirs",
        "The heaviest features",
        "Texts ordered well and badly",
        "Tables for Yanase et al. 2015",
        "Tables for Tan et al. 2013",
        "Signatures",
    ]
    claim = "- Two steps win: **held only under a stated reading**.\\\n  By 0.050 [-0.010, 0.110].\n"
    assert claim in both["report.md"]
    verdicts = re.findall('class="verdict (.*)">(.*)<', both["report.html"])
    assert verdicts == [("partly", "held only under a stated reading"), ("failed", "did not hold")]


def test_each_format_has_the_same_row(both):
    assert "| Random | -0.010 [-0.030, 0.010] | -0.001 |" in both["report.md"]
    assert r"Random & $-$0.010 {[}$-$0.030, 0.010{]} & $-$0.001 \\" in both["tables.tex"]
    assert (
        '<td>−0.010 <small>[−0.030, 0.010]</small></td><td class="paper">−0.001</td>' in both["report.html"]
    )


def test_examples_show_true_positions_from_one(both):
    assert "- **3** Last.\n- **1** First.\n- **2** Mid.\n" in both["report.md"]
    assert re.findall(r'<b class="moved">(\d)</b>', both["report.html"]) == ["3", "1", "2"]


def test_every_link_resolves_and_none_leaves_the_page(both):
    html = both["report.html"]
    ids = re.findall(r' id="(.*?)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|src="|url\()([^")]*)', html)) <= {f"#{name}" for name in ids}
    plots = {name for name in both if name.startswith("figures/")}
    assert set(re.findall(r"\]\((.*)\)", both["report.md"])) == plots
    assert html.count("<svg") == len(plots) == 4


def test_another_process_with_its_own_matplotlibrc_writes_the_same_bytes(both, tmp_path):
    folder = save(tmp_path / "results", debates(), news())
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\nfont.size: 30\nsavefig.bbox: tight\n")
    program = (
        "import pathlib, sys; from ordering.reproduction.report.write import write_report;"
        "assert not {'matplotlib', 'jinja2'} & sys.modules.keys();"
        "write_report(pathlib.Path('results'));"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)
    assert contents(folder) == {name: text.encode() for name, text in both.items()}


def test_the_callers_plot_settings_are_left_alone(tmp_path):
    with matplotlib.rc_context({"svg.fonttype": "path", "font.size": 30}):
        write_report(save(tmp_path, news()))
        assert (matplotlib.rcParams["svg.fonttype"], matplotlib.rcParams["font.size"]) == ("path", 30)


def test_only_a_sample_run_says_sample(both, tmp_path):
    sample = news()
    sample.sample = True
    html, markdown, latex = pages(save(tmp_path, sample))
    assert '<body>\n<p class="sample">SAMPLE' in html
    assert markdown.startswith("# SAMPLE: ")
    assert r"\textbf{\Large SAMPLE.} The figures under Tan et al. 2013 come from a small" in latex
    assert r"\caption{\textbf{SAMPLE.} Tan et al. 2013. Table 2: methods}" in latex
    assert b">SAMPLE run of Tan" in contents(tmp_path)["figures/tan2013-results-1.svg"]
    assert not any("SAMPLE" in text or "MISS" in text for text in both.values())


def test_a_miss_is_announced_and_explained(tmp_path):
    findings = news()
    findings.rows.append(Figure("2", "Greedy", "tau", 0.2, expected=0.21234, tolerance=0.01, status="miss"))
    findings.rows[0].status = "ok"
    html, markdown, latex = pages(save(tmp_path, findings))
    assert "> **MISS.** Tan et al. 2013: 1 of 2 figures match our record." in markdown
    assert "<td>0.200 <mark>MISS</mark></td>" in html
    assert all("MISS: Greedy, τ: 0.2, expected 0.21234 ± 0.01" in page for page in (html, markdown))
    assert r"MISS: Greedy, $\tau$: 0.2, expected 0.21234 $\pm$ 0.01" in latex


def test_unknown_and_empty_tables_are_shown(tmp_path):
    findings = news()
    findings.tables = {"new": Table("A new table", ["Its note."]), "empty": Table("No rows")}
    findings.rows = [Figure("new", "A row", "new_metric", 12.5)]
    for page in pages(save(tmp_path, findings)):
        assert re.search("A new table.*New metric.*A row.*12.50.*Its note.*No rows", page, re.DOTALL)


def test_only_our_own_stale_plots_are_removed(tmp_path):
    write_report(save(tmp_path, debates()))
    (tmp_path / "figures" / "tan2013-mine-1.svg").write_text("mine")
    (tmp_path / "yanase2015.json").unlink()
    write_report(save(tmp_path, news()))
    assert sorted(path.name for path in (tmp_path / "figures").iterdir()) == [
        "tan2013-mine-1.svg",
        "tan2013-results-1.svg",
    ]


def test_a_fault_leaves_the_last_report_whole(tmp_path, monkeypatch):
    write_report(save(tmp_path, news()))
    before = contents(save(tmp_path, debates()))
    render = write.render

    def failing(page, *arguments, **context):
        if page == "report.html":
            raise KeyboardInterrupt
        return render(page, *arguments, **context)

    monkeypatch.setattr(write, "render", failing)
    with pytest.raises(KeyboardInterrupt):
        write_report(tmp_path)
    assert contents(tmp_path) == before


def changed(**fields):
    return json.dumps(asdict(debates()) | fields).encode()


def with_row(**fields):
    return changed(rows=[asdict(debates().rows[0]) | fields])


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (changed()[:200], "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[]", "Expected `object`, got `array`"),
        (b'{"name": "a package"}', "missing required field `paper`"),
        (changed(tables=[]), "at `$.tables`"),
        (changed(paper="tan2013"), "it is about 'tan2013'"),
        (changed(tables={}), "belongs to no table"),
        (changed(heaviest={"Step 1": [["word"]]}), "at `$.heaviest"),
        (changed(claims=[{"claim": "a", "verdict": "maybe", "evidence": "b"}]), "at `$.claims[0].verdict`"),
        (with_row(value="0.4"), "at `$.rows[0].value`"),
        (with_row(low=float("nan")), "at `$.rows[0].low`"),
        (with_row(paper=float("inf")), "at `$.rows[0].paper`"),
        (
            changed(
                examples={"well": [{"id": "a", "motion": None, "tau": 1, "order": [0], "sentences": []}]}
            ),
            "does not fit",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_left_out_with_a_warning(tmp_path, caplog, stored, cause):
    (save(tmp_path, news()) / "yanase2015.json").write_bytes(stored)
    assert read_folder(tmp_path) == [news()]
    [warning] = caplog.messages
    assert warning.startswith(f"{tmp_path / 'yanase2015.json'} does not hold the findings of yanase2015")
    assert cause in warning


def test_findings_are_saved_again_as_they_were_read(tmp_path):
    findings = debates()
    findings.rows.append(Figure("4", "Both", "items", 3754.0, paper=3754))
    saved = contents(save(tmp_path, findings))
    assert contents(save(tmp_path, *read_folder(tmp_path))) == saved


def test_a_folder_without_findings_is_an_error(tmp_path, caplog):
    (tmp_path / "tan2013.json").mkdir()
    with pytest.raises(InputError, match="holds no findings"):
        write_report(tmp_path)
    assert "cannot be read" in caplog.text
    assert [path.name for path in tmp_path.iterdir()] == ["tan2013.json"]
