from pathlib import Path

import pandas as pd
import pytest

from chartsift.runs.folder import open_run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.decisions import ReviewDecision

pytestmark = pytest.mark.browser
IN_VIEW = """selector => {
    const {top, bottom} = document.querySelector(selector).getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
}"""


def press(page, *keys):
    """The last key leads to another page."""
    # Chromium applies `autofocus` when it first draws a page, which on a busy machine is after the load.
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    for key in keys[:-1]:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press(keys[-1])


@pytest.mark.slow
def test_three_reviews_by_keyboard_survive_a_crash_and_train_a_model(site, start, page, cli):
    server, address = start("run", "--reviewer", "first")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address)
    assert "token" not in page.url
    press(page, "j", "k", "Enter")
    assert page.inner_text("#operation") == "B"
    assert page.inner_text(".counts .chartsift-note") == f"Superficial wound infection.\n{site.markup}"
    assert "wound infection" in "".join(page.locator(".counts mark.evidence").all_inner_texts())
    assert page.title() == "Operation B · chartsift" and page.locator("img").count() == 0
    page.keyboard.press("Enter")  # there is no answer yet, so nothing is saved
    page.keyboard.type("y2pd01102024c=pus, yes & no")
    press(page, "Enter")
    assert page.inner_text("h1") == "<i>Hernia</i> repair"
    press(page, "y", "0", "Enter")
    assert page.inner_text("#operation") == "D"
    press(page, "]")
    press(page, "n", "Enter")
    assert all(url.startswith(address.partition("?")[0]) for url in fetched)
    server.kill()

    page.goto(start(".", "--reviewer", "second")[1])
    decided = page.locator("tbody td:last-child").all_inner_texts()
    assert decided == ["SSI first", "SSI first", "Not reviewed", "No SSI first"]
    with page.expect_download() as download:
        page.click("text=Export labels")
    download.value.save_as("downloaded.csv")
    page.click("a.stop >> nth=0")
    assert "deep · PATOS · 10 Jan 2024\n\nDIP\n\n=pus, yes & no" in page.inner_text(".history")
    assert page.input_value("[name=onset]") == "2024-01-10"

    labels = pd.read_csv("downloaded.csv").set_index("operation_id")
    assert labels["label"].to_dict() == {"B": 1, "C/1 & <b>": 1, "A": 0}
    assert labels.loc["B", "comment"] == "'=pus, yes & no"

    # Three labels cannot fill the folds of a validation, so next month's run adds twelve.
    with Path("operations.csv").open("a") as operations, Path("notes.csv").open("a") as notes:
        for n in range(12):
            operations.write(f"E{n},q{n},2024-02-01 09:00,Colectomy\n")
            notes.write(f"e{n},q{n},2024-02-08 09:00,{'Wound infection.' if n % 2 else 'Doing well.'}\n")
    site.run()
    casebook = Casebook(open_run("run"))
    for n in range(12):
        casebook.save(ReviewDecision(f"E{n}", f"q{n}", bool(n % 2)), "second")
    assert cli("workbench", "run", "--export=labels.csv", "--overwrite").status == 0
    options = ["--model=logistic", "--feature-set=ND BIN", "--outer-folds=2", "--inner-folds=1", "--jobs=1"]
    trained = cli("train", "study.yaml", "--labels=labels.csv", *options, "--out=model")
    assert trained.status == 0, trained.err
    learnt = pd.read_csv("model/predictions.csv").set_index("episode_id")["label"].to_dict()
    assert learnt.items() > labels["label"].to_dict().items() and "D" not in learnt

    assert cli("predict", "model", "study.yaml", "--out=scored").status == 0
    page.goto(start("run", "--scores", "scored/predictions.csv")[1])
    scores = [float(cell) for cell in page.locator("td:has(progress)").all_inner_texts()]
    assert len(scores) == 16 and scores == sorted(scores, reverse=True) and scores[0] > scores[-1]


@pytest.mark.slow
def test_try_follows_the_note_and_the_pack_and_shows_errors_in_place(tmp_path, start, page):
    pack = tmp_path / "site.yaml"
    pack.write_text("extends: [ssi]\n")
    page.goto(start("--rules", str(pack))[1])
    text = "</textarea><img src=x> Gloop from the incision."
    page.fill("textarea", text)
    page.wait_for_selector("[data-label=negative]")
    assert page.inner_text(".chartsift-note") == text and page.locator("img").count() == 0
    pack.write_text("extends: [ssi]\nconcepts:\n  pus: {add: [gloop]}\n")
    page.wait_for_selector("[data-label=positive]")
    pack.write_text("extends: [ssi]\nconcepts:\n  puss: {add: [gloop]}\n")
    page.wait_for_selector("[role=alert]:has-text('site.yaml:3')")
    page.evaluate("document.body.style.minHeight = '300vh'; scrollTo(0, innerHeight)")
    assert page.evaluate(IN_VIEW, "[role=alert]")
    assert page.input_value("textarea") == text
    pack.write_text("extends: [ssi]\n")
    page.wait_for_selector("[data-label=negative]")
    assert page.locator("[role=alert]").count() == 0


@pytest.mark.slow
def test_a_long_stay_s_notes_get_their_marks_as_they_are_opened(site, start, page):
    with Path("notes.csv").open("a") as notes:
        notes.writelines(f"m{n},p2,2024-01-12 10:{n:02},Round <{n}>. No pus.\n" for n in range(50))
    site.run()
    page.goto(start("run")[1])
    press(page, "Enter")
    assert "Round <49>." in page.text_content("main") and page.locator("details mark.flagged").count() == 0
    page.keyboard.type("k ")
    page.wait_for_selector(".chartsift-note:has-text('Round <49>.') mark.flagged")


@pytest.mark.slow
def test_the_try_page_takes_the_type_of_a_note(site, start, page):
    Path("typed.yaml").write_text(
        "note_types: {scan: [ct]}\n"
        "documents: {seen: {cases: [{name: a scan, label: positive, all: [note_type.scan]}]}}"
    )
    page.goto(start("--rules", "typed.yaml")[1])
    page.fill("[name=text]", "A collection.")
    page.fill("[name=note_type]", "CT abdomen")
    page.wait_for_selector("#result:has-text('case1')")


@pytest.mark.slow
def test_keys_do_one_thing_each_and_a_conflict_is_in_view(site, start, page):
    page.set_viewport_size({"width": 420, "height": 700})
    page.goto(start("run", "--reviewer", "first")[1])
    press(page, "Enter")
    page.keyboard.press("e")
    assert page.evaluate("document.activeElement.matches('mark.evidence')")
    for key in ("2", "p", " ", "y", "ArrowDown", "j", "Enter"):  # Space closes the note, and Enter opens it
        page.keyboard.press(key)
    assert page.is_checked("[value=yes]") and page.is_checked("[name=patos]")
    assert page.locator("details.note[open]").count() == 1

    casebook = Casebook(open_run("run"))
    assert casebook.cases() == {}
    casebook.save(ReviewDecision("B", "p2", False, comment="a seroma"), "second")
    press(page, "Escape", "Enter")
    page.wait_for_function(IN_VIEW, arg="#problem")
    assert all(words in page.inner_text("#problem") for words in ("second", "No SSI", "a seroma"))
    page.keyboard.press("Enter")  # the box is not ticked
    press(page, "r", "Enter")
    saved = casebook.case("B").standing.decision
    assert (saved.ssi, saved.depth, saved.patos, saved.specific_site) == (True, "deep", True, "DIP")


@pytest.mark.slow
def test_what_is_typed_outlasts_a_reload_a_wrong_id_and_a_restart(site, start, page):
    page.on("dialog", lambda dialog: dialog.accept())
    server, address = start("run", "--reviewer", "first")
    page.goto(address.replace("/?", "/try?"))
    page.fill("textarea", "Pus from the incision.")
    page.fill("[name=note]", "n99")
    press(page, "Enter")
    assert "no note of this run" in page.inner_text("#problem")
    assert page.input_value("textarea") == "Pus from the incision."
    page.goto(address)
    press(page, "Enter")
    page.keyboard.type("ncask the surgeon")
    page.reload()
    assert page.input_value("[name=comment]") == "ask the surgeon"

    server.kill()
    server.wait()
    page.keyboard.press("Enter")
    page.wait_for_selector("text=Not saved. The workbench does not answer")
    page.goto(start("run", "--reviewer", "first")[1])
    press(page, "Enter")
    press(page, "Enter")
    assert Casebook(open_run("run")).case("B").standing.decision.comment == "ask the surgeon"
    page.click("nav >> text=Try")
    page.wait_for_selector("[data-label=positive]")
    assert page.evaluate("[localStorage.length, Object.keys(sessionStorage)]") == [0, ["try"]]


@pytest.mark.slow
def test_the_words_of_a_note_keep_most_of_the_width_at_any_size_of_window(site, start, page):
    page.goto(start("run")[1])
    press(page, "Enter")
    for width in (600, 850, 1000, 1100, 1280, 1400):
        page.set_viewport_size({"width": width, "height": 800})
        for words, row in ((".exhibit > :nth-child(2)", ".exhibit"), ("details.counts", ".day")):
            own, whole = (page.locator(part).first.bounding_box()["width"] for part in (words, row))
            assert own > 0.45 * whole and own > 290, (width, words)
