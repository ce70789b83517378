"""The review page in real Chromium."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect
from starlette.responses import HTMLResponse

from semgraph.web.app import create_app
from semgraph.web.shelf import Shelf


def visit(page, address, **place):
    page.goto(f"{address}/#{urlencode(place)}")
    return page.locator("#document h1")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def confirmed(page, library):
    expect(page.locator("#saving")).to_be_hidden()
    return {each.id: each.categories for each in library.results(status="confirmed")}


def test_accept_change_and_undo_from_the_keyboard(page, address, library):
    queue = library.results(review=True)
    title = visit(page, address)
    expect(title).to_have_text(queue[0].id)
    expect(page.locator("#totals strong")).to_have_text(str(len(queue)))
    assert page.locator("#tree .name").count() == 1 + len(library.taxonomy().categories)

    press(page, "a")
    assert confirmed(page, library) == {queue[0].id: (queue[0].best_guess,)}
    second = title.inner_text()
    press(page, "c", *"tenn", "Shift+Enter", *"tax", "Enter")
    assert set(confirmed(page, library)[second]) == {"Sport/Tennis", "Money/Tax"}
    expect(page.locator("#totals")).to_contain_text("2 confirmed")

    press(page, "u", "u", "u")
    assert confirmed(page, library) == {}
    expect(title).to_have_text(queue[0].id)
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#rows .badge.confirmed")).to_have_count(0)


def test_keys_pressed_faster_than_they_are_saved_are_all_kept(page, address, library):
    first = library.results(limit=4)
    expect(visit(page, address, status="all")).to_have_text(first[0].id)
    held = []
    page.route("**/api/correct*", lambda route: held.append(route), times=1)
    press(page, "a", "2", "j", "a")
    expect(page.locator("#saving")).to_have_text("Saving 3 changes")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    runner_up = next(each.category for each in first[1].guesses if each.category not in suggestion(first[1]))
    expected = {first[0].id: suggestion(first[0]), first[1].id: (runner_up,), first[3].id: suggestion(first[3])}
    assert confirmed(page, library) == expected


def suggestion(decision):
    return decision.categories or (decision.best_guess,)


def test_rejecting_brings_the_next_suggestion(page, address, library):
    visit(page, address, id="cup-final.txt")
    first_choice = page.locator("#document .choice").first
    expect(first_choice).to_contain_text("Soccer")
    press(page, "n")
    expect(first_choice).not_to_contain_text("Soccer")
    assert library.results(["cup-final.txt"])[0].best_guess != "Sport/Soccer"


def test_bulk_accept_is_one_step_and_can_empty_the_queue(page, address, library):
    queue = library.results(review=True)
    expect(visit(page, address)).to_have_text(queue[0].id)
    press(page, "Shift+X")
    page.get_by_role("button", name=f"Accept {len(queue)} suggestions").click()
    assert confirmed(page, library) == {each.id: (each.best_guess,) for each in queue}
    expect(page.locator("#totals")).to_contain_text(f"{len(queue)} confirmed")
    expect(page.locator("#rows .row")).to_have_count(library.summary().review)
    press(page, "u")
    expect(page.locator("#rows .row")).to_have_count(len(queue))
    assert confirmed(page, library) == {}


def test_relearning_reaches_the_library_and_can_be_undone(page, address, library):
    before = library.results()
    expect(visit(page, address)).to_be_visible()
    press(page, "2")
    page.get_by_role("button", name="Relearn all").click()
    expect(page.locator("#message")).to_contain_text("Learned from 1 labelled document")
    press(page, "u", "u")
    assert confirmed(page, library) == {}
    assert [each.category for each in library.results()] == [each.category for each in before]


def test_a_failed_save_is_reported_and_the_row_goes_back(page, address, library):
    expect(visit(page, address)).to_be_visible()
    page.route("**/api/correct*", lambda route: route.abort())
    press(page, "a")
    expect(page.locator("#failure")).to_contain_text("was not saved")
    expect(page.locator("#rows .badge.confirmed")).to_have_count(0)


def test_words_paths_and_the_runner_up_are_shown(page, address, library):
    best, runner_up = library.explain("cup-final.txt").candidates
    visit(page, address, id="cup-final.txt")
    expect(page.locator("#document mark", has_text="goalkeeper")).to_be_visible()
    expect(page.locator(".node.goal")).to_have_text("Soccer")
    expect(page.locator(".node.word").first).to_contain_text(best.words[0].term)
    expect(page.locator(".paths path")).to_have_count(page.locator(".node").count() - 1)
    press(page, "w")
    expect(page.locator(".why-head [aria-pressed=true]")).to_have_text(runner_up.category.split("/")[-1])

    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("[...document.querySelectorAll('html, #document')].every(e => e.scrollWidth <= e.clientWidth)")


def test_markup_stays_text_and_marks_follow_an_emoji(page, address, odd):
    document = odd.documents()[0]
    expect(visit(page, address, library=odd.name, id=document.id)).to_have_text(document.id)
    expect(page.locator(".evidence .text")).to_have_text(document.text)
    assert "goalkeeper" in page.locator(".text mark").all_inner_texts()
    press(page, "c")
    expect(page.locator("#picker-options li").first).to_have_text(odd.taxonomy().categories[0].name)
    assert page.locator("b, img[src=x]").count() == 0


def test_a_long_text_is_folded_round_its_deciding_words(page, address, odd):
    visit(page, address, library=odd.name, id="long")
    expect(page.locator(".text mark", has_text="goalkeeper")).to_be_visible()
    assert len(page.locator(".text").inner_text()) < 3000
    while page.locator(".gap").count():
        press(page, "e")
    assert page.locator(".text").text_content() == odd.documents(["long"])[0].text


def test_the_next_page_skips_nothing_after_decisions(page, address, odd):
    filed = {each.id for each in odd.results(status="filed")}
    visit(page, address, library=odd.name, status="filed")
    excerpts = page.locator("#rows .excerpt")
    expect(excerpts).to_have_count(50)
    seen = {each.get_attribute("title") for each in excerpts.all()}
    press(page, "j", "x", "j", "x", "Shift+A", "]")
    expect(excerpts).to_have_count(len(filed - seen))
    assert page.locator("#next-page").is_disabled()


def test_search_filter_try_and_download(page, address, library):
    expect(visit(page, address, status="all")).to_be_visible()
    page.locator("#tree").get_by_text("Money").click()
    expect(page.locator("#rows .row")).to_have_count(len(library.results(category="Money")))

    press(page, "/", *"football", "Enter")
    expect(page.locator("#document h1")).to_have_text(library.search("football")[0].id)
    page.get_by_label("Kind of sentence").select_option("past")
    expect(page.locator("#rows .row")).to_have_count(len(library.search("football", having=["past"], limit=50)))

    page.get_by_role("button", name="Try a text").click()
    page.get_by_label("Try a text").fill("The telescope found a comet near Jupiter.")
    expect(page.locator("#try-result .choice").first).to_contain_text("Astronomy")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.suggested_filename == f"{library.name}.csv"
    assert "cup-final.txt" in download.value.path().read_text(encoding="utf-8")
    assert library.summary().documents == 32


def test_the_map_leads_from_a_neuron_to_a_document(page, address, library, odd):
    hits = library.scm.view().hits
    sentence = library.scm.neuron(*divmod(hits.index(max(hits)), 4)).sentences[0]
    visit(page, address, view="map")
    expect(page.locator(".lattice button")).to_have_count(16)
    expect(page.locator(".sentences p").first).to_have_text(sentence.text)
    page.locator(".sentences a").first.click()
    expect(page.locator("#document h1")).to_have_text(sentence.document)

    page.get_by_label("Library").select_option(odd.name)
    page.get_by_role("button", name="Sentence map").click()
    expect(page.locator("#view-map")).to_contain_text("no sentence map yet")


def test_the_page_asks_for_the_token(page, address_with_token, token):
    title = visit(page, address_with_token)
    page.get_by_label("Token").fill("wrong")
    press(page, "Enter")
    expect(page.locator("#view-notice")).to_contain_text("not the token")
    page.get_by_label("Token").fill(token)
    press(page, "Enter")
    expect(title).to_have_text(re.compile(r"\.txt$"))


def test_a_page_on_another_port_can_neither_read_nor_change(page, serving, database, library):
    app, statuses = create_app(Shelf(database, library.name)), []

    async def watched(scope, receive, send):
        async def record(message):
            statuses.extend([message["status"]] if "status" in message else [])
            await send(message)

        await app(scope, receive, record)

    calls = """api => Promise.allSettled([
        fetch(`${api}/documents`),
        fetch(`${api}/results.csv`, {mode: "no-cors"}),
        fetch(`${api}/correct`, {method: "POST", mode: "no-cors", body: '{"id": "comet.txt", "categories": ["Tax"]}'}),
    ])"""
    with serving(watched) as address, serving(HTMLResponse("Another site")) as other:
        page.goto(other)
        page.evaluate(calls, f"{address}/api")
    assert statuses == [403] * 3
    assert library.summary().confirmed == 0
