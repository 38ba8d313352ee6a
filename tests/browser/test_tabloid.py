"""The rules of Tabloid Teasers that a player learns from the page as they come up."""

from playwright.sync_api import expect

from tests.browser.devices import start

EVERYONE_VOTES = ("Everyone votes",)


def write(phones, *answers):
    for phone, answer in zip(phones, answers, strict=True):
        phone.reaches("writing").send(answer)


def vote(phones, *answers):
    for phone, answer in zip(phones, answers, strict=True):
        phone.page.get_by_role("button", name=answer).first.press("Enter")


def choose(phone, bait, *, fall_for_it):
    """Of the two slips that are open at a table of two: the other's lie, or else the truth."""
    slips = phone.page.locator("button.slip-face[aria-disabled=false]")
    slips.filter(**{"has_text" if fall_for_it else "has_not_text": bait}).press("Enter")


def test_the_lowest_roll_moderates_and_is_told_that_it_has_no_vote(room):
    phones = room("Ann", "Bo")
    start(phones)
    ruling = phones[0].page.get_by_text("Lowest roll moderates").text_content()
    moderator, voter = phones if ruling.endswith("Ann") else reversed(phones)
    write(phones, "tubas", "kettles")
    moderator.sees("read them out, no vote")
    voter.sees("Which one is true?")
    expect(moderator.page.locator("button.slip-face")).to_have_count(0)


def test_twins_may_vote_for_their_own_and_each_is_credited_with_the_others_vote(room):
    phones = ann, _, cy = room("Ann", "Bo", "Cy", settings=[EVERYONE_VOTES])
    start(phones)
    write(phones, "a tuba", "TUBA!", "kettles")
    ann.sees("so you may vote for it")
    expect(cy.reaches("voting").page.get_by_text("so you may vote for it")).to_have_count(0)
    vote(phones, "yours", "kettles", "tuba")
    ann.press("Skip ahead")
    expect(ann.page.locator(".slip", has_text="by Ann").locator(".voters")).to_have_text(
        "Fooled Cy"
    )
    expect(ann.page.locator(".slip", has_text="by Bo").locator(".voters")).to_have_text(
        "Fooled Ann and Cy"
    )


def test_a_rival_on_finish_a_tie_there_and_a_win_are_each_explained(room):
    phones = ann, bo = room("Ann", "Bo", settings=[EVERYONE_VOTES, ("Board", "Short")])
    start(phones)
    tie = ann.page.get_by_text("Ann and Bo tie on Finish. Play on!")
    # Each falls for the other's lie, except while that would let the first on Finish win.
    while not tie.count():
        if ann.phase == "reveal":
            ann.press("Next round")
        write(phones, "tubas", "kettles")
        ann_there, bo_there = (
            each.reaches("voting").page.locator(".player.you", has_text="on Finish").count()
            for each in phones
        )
        if bo_there:
            ann.sees("One vote could win it for Bo")
        for phone, bait, wary in [
            (ann, "kettles", bo_there > ann_there),
            (bo, "tubas", ann_there > bo_there),
        ]:
            choose(phone, bait, fall_for_it=not wary)
        ann.press("Skip ahead")
        expect(ann.button("Next round")).to_be_visible()

    ann.press("Next round")
    write(phones, "tubas", "kettles")
    choose(ann, "kettles", fall_for_it=False)
    choose(bo, "tubas", fall_for_it=True)
    ann.press("Skip ahead")
    ann.sees("Ann drew a vote on Finish, and wins!")


def test_landing_on_ones_own_colour_is_announced_and_then_recalled(room):
    phones = ann, bo = room("Ann", "Bo", settings=[EVERYONE_VOTES])
    start(phones)
    write(phones, "tubas", "kettles")
    # The first space is the first seat's colour, and finding the truth is worth one.
    choose(ann, "kettles", fall_for_it=False)
    choose(bo, "tubas", fall_for_it=False)
    expect(ann.page.locator(".move-caption", has_text="Own colour!")).to_contain_text("Ann")
    ann.press("Next round")
    ann.sees("this round counts double")
    expect(bo.reaches("writing", round=2).page.locator(".stakes")).to_have_count(0)
