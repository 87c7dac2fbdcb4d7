"""The page, in headless Chromium."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

from .servers import ENDLESS, MARKUP, ODD_NAME, Server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["gpu", "quic", "background-networking", "component-update", "sync"]
OUTAGE = "2024-03-05-checkout-outage.txt"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        arguments = ["--no-first-run", *(f"--disable-{flag}" for flag in FLAGS)]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """No script may fail, break the page's policy, or ask another host."""
    faults: list[object] = []
    page = browser.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "status of 4" in said.text or faults.append(said.text))
    page.on("request", lambda sent: "http://127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


def visit(page: Page, server: Server, **parameters: str) -> None:
    page.goto(f"{server.url}/?{urlencode(parameters)}")


def test_asking_by_keyboard(page: Page, server: Server):
    visit(page, server)
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type("Why did orders fail?\n")
    expect(page.locator("mark.cause")).to_contain_text("stopped accepting writes")
    page.locator(".tree .tree .edge").first.press("Enter")
    expect(page.locator("mark.cause")).to_contain_text("disk")
    expect(page.locator("mark.effect")).to_contain_text("database")
    expect(page.locator(".verdict")).to_contain_text("--allow-writing")
    with page.expect_download() as download:
        page.get_by_text("Save as a report").click()
    assert "<h1>Why did orders fail?</h1>" in Path(download.value.path()).read_text("utf-8")
    page.get_by_text("Open in the reader").click()
    expect(page.locator(".reader mark.cause").last).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("Question")).to_have_value("Why did orders fail?")


def test_markup_stays_text_and_offsets_are_code_points(page: Page, server: Server, kb):
    question = "Why was the concert postponed?"
    answer = kb.why(question).answers[0]
    visit(page, server, question=question)
    expect(page.locator("mark.cause")).to_have_text(answer.cause.text)
    assert page.locator("mark.effect").text_content() == answer.effect.text
    expect(page.locator(".sheet")).to_contain_text(MARKUP)
    expect(page.locator(".caption b")).to_have_text(ODD_NAME)
    expect(page.locator("main img, main script")).to_have_count(0)


def test_judging(page: Page, small: Server):
    visit(page, small, question="Why did orders fail?")
    for action, verdict in (("Confirm", "confirmed"), ("Reject", "rejected")):
        page.get_by_role("button", name=action).click()
        expect(page.locator(".edge").first).to_contain_text(verdict)
        assert [each["verdict"] for each in small.get("/api/judgements").json()] == [verdict]
        if action == "Reject":  # which is gone from the next answer, but not from the list
            visit(page, small, view="findings", kind="judgements")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(f"b.{verdict}")).to_have_count(0)
    assert not small.get("/api/judgements").json()


def test_every_layer(page: Page, server: Server, kb):
    visit(page, server, view="read", doc=OUTAGE, layers="")
    switches = page.get_by_role("checkbox")
    expect(switches).to_have_count(8)
    for switch in switches.all():
        switch.check()
        page.locator(".sheet").focus()
        expect(page.locator(".sheet [role=button]").first).to_be_visible()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.locator(".sheet mark").first).to_be_visible()
        expect(page.get_by_label("Details").locator("li, .quote").first).to_be_visible()
        expect(page.locator(".sheet [role=button]:focus")).to_have_count(1)
        expect(page.locator(".arcs path")).to_have_count(page.locator(".chip.implicit").count())
        page.keyboard.press("Escape")
        expect(page.locator(".sheet mark")).to_have_count(0)
        switch.uncheck()
    assert (
        page.locator(".page").inner_text().split()
        == kb.document(OUTAGE).text.replace("- ", "").split()
    )
    for tab, item in (
        ("Tree", ".rst > summary"),
        ("Timeline", "li button"),
        ("Summary", "li button"),
    ):
        page.get_by_role("button", name=tab, exact=True).click()
        page.get_by_label(tab).locator(item).first.click()
        expect(page.locator(".sheet mark").first).to_be_visible()
        page.locator(".sheet").press("Escape")


def test_an_iri_leads_to_its_quotes(page: Page, server: Server, kb):
    iri, link = max(kb.causal_links(ODD_NAME).items(), key=lambda pair: pair[1].confidence)
    page.goto(f"{server.url}/{iri.removeprefix(kb.base)}")
    expect(page.locator(".quote.cause")).to_have_text(kb.text(ODD_NAME)[link.cause])


def test_recurring_causes(page: Page, server: Server, kb):
    visit(page, server, view="findings")
    page.locator(".recurring summary").first.click()
    page.locator(".instance a").first.click()
    expect(page.locator(".quote.cause")).to_have_text(kb.causes()[0].instances[0].cause.text)


def test_the_editor(page: Page, server: Server):
    def run(sparql: str) -> None:
        page.get_by_label("SPARQL").fill(sparql)
        page.keyboard.press("Control+Enter")

    visit(page, server, view="query")
    page.get_by_role("button", name="documents Each document").click()
    expect(page.get_by_role("cell", name=ODD_NAME, exact=True).first).to_be_visible()
    page.get_by_label("Fix variables").press_sequentially("document=harbour.md\n")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_label("Fix variables").clear()
    run("SELECT * { ?s ?p")
    expect(page.get_by_role("alert")).to_contain_text("ends too soon")
    run(ENDLESS)
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.get_by_role("alert")).to_have_text("Stopped.")
    run('SELECT ("=1+1" AS ?a) (-2 AS ?b) (propter:Event AS ?c) {}')
    with page.expect_download() as download:
        page.get_by_text("Save CSV").click()
    assert '"\'=1+1","-2"' in Path(download.value.path()).read_text("utf-8")
    page.get_by_role("link", name="propter:Event").click()
    expect(page.get_by_role("link", name="skos:definition")).to_be_visible()


def test_the_documentation(page: Page, server: Server):
    page.goto(f"{server.url}/docs")
    page.get_by_text("/api/status").click()
    page.get_by_role("button", name="Send").click()
    expect(page.locator("pre")).to_contain_text('"writing": false')
