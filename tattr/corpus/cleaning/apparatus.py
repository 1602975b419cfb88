"""What surrounds a translation: title page, contents, prefaces, cast list, notes and back matter."""

import re
from bisect import bisect_right
from itertools import accumulate

from tattr.corpus.cleaning.headings import read_heading
from tattr.corpus.cleaning.letters import LOWER, UPPER
from tattr.corpus.cleaning.paragraphs import Paragraph, key_of
from tattr.corpus.cleaning.vocabulary import Vocabulary
from tattr.corpus.cleaning.voice import Voice
from tattr.corpus.text import Region

_REGIONS = {
    "contents": Region.FRONT,
    "preface": Region.PREFACE,
    "cast": Region.CAST,
    "notes": Region.NOTE,
    "back": Region.BACK,
    "end": Region.BACK,
}
_CAST_ENTRY = re.compile(rf"[{UPPER} ]{{3,}}, [{LOWER}]")
"""As in "FRIAR LAWRENCE, a Franciscan"."""
_A_PAGE = 300
"""In words."""
_CLEARLY_EDITORIAL = 8
"""A weight of `Voice`: odds of about 3,000 to 1."""


def mark_apparatus(
    paragraphs: list[Paragraph], vocabulary: Vocabulary, voice: Voice, licensed: bool
) -> set[str]:
    """Gives the titles that the contents list."""
    book = _Book(paragraphs, vocabulary, voice)
    book.mark_title_page(licensed)
    book.mark_named_parts()
    if vocabulary.knows_editors:
        book.mark_editors_opening()
        book.mark_editors_close()
    book.mark_colophon()
    return book.listed


class _Book:
    def __init__(self, paragraphs: list[Paragraph], vocabulary: Vocabulary, voice: Voice) -> None:
        self.voice = voice
        self.vocabulary = vocabulary
        self.paragraphs = paragraphs
        self.count = len(paragraphs)
        self.words_before = [0, *accumulate(paragraph.size for paragraph in paragraphs)]
        self.total = self.words_before[-1]
        self.headings = {place: found for place, each in enumerate(paragraphs) if (found := each.heading)}
        self.divisions = [place for place, heading in self.headings.items() if heading.division]
        self.listed: set[str] = set()
        self.reached: dict[str, int] = {}
        """The latest number of each kind of division in the translation."""
        self.last_story = 0
        """The last title that the contents list with no number above it."""
        self.unended = False
        """A preface has been followed too far to be one, so the rest need no trying."""

    def words(self, start: int, end: int) -> int:
        return self.words_before[end] - self.words_before[start]

    def kind(self, place: int) -> str:
        return self.headings[place].kind if place in self.headings else ""

    def mark(self, start: int, end: int, region: Region) -> None:
        for paragraph in self.paragraphs[start:end]:
            paragraph.region = paragraph.region or region

    def mark_title_page(self, licensed: bool) -> None:
        end = next((place for place in range(self.count) if not self.is_title_page(place)), self.count)
        credited = any(paragraph.opens_like_imprint for paragraph in self.paragraphs[:end])
        parts = (place for place in self.headings if place >= end and self.kind(place) not in ("back", "end"))
        first = next(parts, self.count)
        opens = first < self.count and self.headings[first].number <= 1 and self.kind(first) != "notes"
        lead = self.words(0, first)
        # Mottoes and dedications lie between a title and the first heading; so may the first story.
        if opens and (first == end or ((licensed or end) and lead < min(self.total / 20, 2 * _A_PAGE))):
            end = first
        elif not credited or end == self.count:
            return
        if (
            end
            and self.paragraphs[end - 1].is_title
            and not self.is_imprint(end - 1)
            and end not in self.headings
        ):
            end -= 1
        self.mark(0, end, Region.FRONT)

    def mark_colophon(self) -> None:
        """A last line that says again who translated the book."""
        last = self.paragraphs[-1] if self.total > _A_PAGE else None
        if last and last.size < 20 and self.vocabulary.credit.search(last.flat):
            last.region = last.region or Region.BACK

    def is_imprint(self, place: int) -> bool:
        paragraph = self.paragraphs[place]
        if paragraph.size > 50 or not paragraph.opens_like_imprint:
            return False
        is_sentence = self.vocabulary.sentence_opener.match(paragraph.key) or paragraph.narrates
        return paragraph.is_display or not is_sentence or "project gutenberg" in paragraph.key

    def is_title_page(self, place: int) -> bool:
        paragraph = self.paragraphs[place]
        if place in self.headings or paragraph.speaks:
            return place in self.headings and self.headings[place].division in self.vocabulary.volumes
        return bool(paragraph.region) or paragraph.is_title or not paragraph.key or self.is_imprint(place)

    def mark_named_parts(self) -> None:
        done, begun = 0, False
        for place, heading in self.headings.items():
            if place < done or self.paragraphs[place].region:
                continue
            begun = begun or any(
                each.region is None and each.size > 30 for each in self.paragraphs[done:place]
            )
            done = place
            if heading.kind == "numbered":
                self.reached[heading.division] = heading.number
            if heading.kind not in _REGIONS or (self.names_chapter(place) and heading.kind != "cast"):
                continue
            region = _REGIONS[heading.kind]
            if heading.kind == "contents":
                done = self.end_of_contents(place)
                self.last_story = self.last_story or self.last_listed(done)
            elif heading.kind == "cast":
                done = self.end_of_cast(place)
            elif begun and (heading.kind != "preface" or self.words(place, self.count) < self.total / 5):
                done = self.end_of_back_matter(place)
                if heading.kind == "end" and self.goes_on(place, done):
                    done = place + 1
            elif heading.kind != "end":
                done = self.end_of_preface(place, begun)
                if self.is_authors(place, done):
                    continue
            self.mark(place, done, region)

    def goes_on(self, start: int, end: int) -> bool:
        """A "Finis" that the story and then its next chapter follow is the end of something within it."""
        after, between = self.headings.get(end), self.paragraphs[start + 1 : end]
        is_told = any(each.size > 30 and each.narrates for each in between)
        return bool(after and after.number > 1 and is_told and self.voice.weight(*between) < 0)

    def is_authors(self, start: int, end: int) -> bool:
        """A preface that never mentions author, translation or edition, though long or after the editor's."""
        within = self.paragraphs[start + 1 : end]
        follows_editor = start > 0 and self.paragraphs[start - 1].region is Region.PREFACE
        return bool(
            self.vocabulary.unsigned_heading.fullmatch(self.paragraphs[start].key)
            and (follows_editor or self.words(start, end) > _A_PAGE)
            and not self.voice.names_the_book(within)
            and self.voice.weight(*within) < _CLEARLY_EDITORIAL / 2
        )

    def is_signature(self, place: int) -> bool:
        return (
            self.paragraphs[place].size < 4
            and self.paragraphs[place].is_stopped
            and place not in self.headings
        )

    def starts_part(self, place: int) -> bool:
        """A heading, a title, or a picture, since headings are sometimes drawn."""
        paragraph = self.paragraphs[place]
        if place in self.headings or self.vocabulary.picture.match(paragraph.raw):
            return True
        return paragraph.is_title and not self.is_signature(place)

    def mark_editors_opening(self) -> None:
        """What stands before the first chapter, up to the heading at which an editor's voice stops."""
        chapters = (
            place
            for place in self.divisions
            if not self.paragraphs[place].region
            and self.headings[place].division not in self.vocabulary.volumes
        )
        limit = next(chapters, self.count - 1)
        has_preface = any(each.region is Region.PREFACE for each in self.paragraphs[: max(limit, 0)])
        if limit == self.count - 1 and not has_preface:
            return
        weight, best, end = 0.0, float(_CLEARLY_EDITORIAL), 0
        for place, paragraph in enumerate(self.paragraphs[: limit + 1]):
            is_opening = self.starts_part(place) and (
                place not in self.headings or self.headings[place].number <= 1
            )
            if is_opening and weight >= best:
                best, end = weight, place
            if paragraph.region is None and not self.is_signature(place):
                if (
                    self.kind(place) == "body"
                    or weight < -_CLEARLY_EDITORIAL
                    or (paragraph.raw[0] == "[" and end)
                ):
                    break
                weight += self.voice.weight(paragraph)
        self.mark(0, end, Region.PREFACE)

    def mark_editors_close(self) -> None:
        """From a title that calls itself notes or back matter, if an editor's voice runs on to the end."""
        for place in range(1, self.count - 1):
            paragraph = self.paragraphs[place]
            if paragraph.size > 14 or self.words(0, place) < self.total / 3:
                continue
            named = self.vocabulary.closing_title.match(paragraph.raw)
            if named and paragraph.is_display:
                rest = [each for each in self.paragraphs[place:] if each.region is None]
                halves = rest[: len(rest) // 2], rest[len(rest) // 2 :]
                is_editorial = self.voice.weight(*rest) > 2 and all(
                    self.voice.weight(*half) > -1 for half in halves
                )
                if is_editorial or (
                    self.paragraphs[place + 1].opens_like_note and self.is_past_chapters(place)
                ):
                    self.mark(place, self.count, Region.BACK)
                    return
                if self.words(place, self.count) > self.total / 2:
                    return

    def is_past_chapters(self, place: int) -> bool:
        return bool(self.divisions) and self.divisions[-1] < place and self.kind(place - 1) != "numbered"

    def names_chapter(self, place: int) -> bool:
        """As "Introduction" does under "Chapter I"."""
        before = self.headings.get(place - 1)
        if before is None or before.kind != "numbered" or self.paragraphs[place - 1].region:
            return False
        is_chapter = not before.division or before.division in self.vocabulary.chapters
        return is_chapter and not before.titled and self.kind(place) != "contents"

    def end_of_contents(self, start: int) -> int:
        end = start + 1
        while end < self.count and self.is_entry(end):
            end += 1
        # The run has swallowed the heading of whatever comes next.
        for place in range(end - 1, max(start, end - 5), -1):
            if place in self.headings and self.headings[place].number <= 1 and end < self.count:
                end = place
                while end > start + 2 and self.opens_above(end - 1):
                    end -= 1
                break
        else:
            if start + 2 < end < self.count and self.paragraphs[end - 1].is_title:
                end -= 1
        for entry in self.paragraphs[start + 1 : end - 1] or self.paragraphs[start + 1 : end]:
            self.listed.update(self.entry_key(line) for line in entry.raw.split("\n"))
        last = self.paragraphs[end - 1]
        if end - start > 2 and self.is_listed(end - 1):
            return end - 1
        self.listed.update(self.entry_key(line) for line in last.raw.split("\n"))
        return end

    def opens_above(self, place: int) -> bool:
        return self.kind(place) == "preface" or (place in self.headings and self.headings[place].number == 1)

    def is_entry(self, place: int) -> bool:
        paragraph = self.paragraphs[place]
        if place in self.headings or paragraph.is_title or not paragraph.key or paragraph.flat.isupper():
            return not paragraph.speaks
        lines = [line.strip() for line in paragraph.raw.split("\n")]
        if self.kind(place - 1) == "numbered" and place + 1 in self.headings and paragraph.size < 80:
            return not paragraph.is_verse or sum(map(self.starts_numbered, lines)) > len(lines) / 2
        listed = sum(
            line[-1].isdigit() or line.istitle() or line.isupper() or self.starts_numbered(line)
            for line in lines
        )
        return listed >= len(lines) / 2 or (paragraph.size < 12 and not paragraph.is_stopped)

    def end_of_cast(self, start: int) -> int:
        opening = self.next_division(start)
        if opening < self.count and self.words(start, opening) < 3 * _A_PAGE:
            speeches = sum(each.speaks and each.size > 12 for each in self.paragraphs[start:opening])
            if speeches < 3:
                return opening
        for place in range(start + 2, min(start + 80, self.count)):
            paragraph, after = self.paragraphs[place], self.paragraphs[min(place + 1, self.count - 1)]
            speech = paragraph.speaks and not (paragraph.is_display and (after.speaks or after.is_display))
            speech = speech and not _CAST_ENTRY.match(paragraph.raw)
            scene = paragraph.flat[:1] in "[(" or paragraph.opens_like_direction
            if speech or scene or place in self.headings or (paragraph.size > 30 and not paragraph.is_verse):
                return place
        return start + 2

    def next_division(self, start: int) -> int:
        """The next chapter or act, passing over a mere list of them."""
        first = bisect_right(self.divisions, start)
        if first == len(self.divisions):
            return self.count
        place = self.divisions[first]
        heading = self.headings[place]
        for later in self.divisions[first + 2 : first + 30]:
            repeat = self.headings[later]
            is_same = repeat.division == heading.division and repeat.number == heading.number
            if is_same and self.words(place, later) < _A_PAGE:
                return later
        return place

    def end_of_preface(self, start: int, begun: bool) -> int:
        """The start itself, if it is a poem or there is no telling where it stops."""
        if self.unended or all(
            each.is_verse and not each.is_display for each in self.paragraphs[start + 1 : start + 2]
        ):
            return start
        chapter = self.next_division(start)
        chaptered = (
            chapter < self.count
            and self.headings[chapter].number == 1
            and self.words(start, chapter) < 0.4 * self.total
            and not self.is_collection(chapter)
        )
        own_numbers = self.kind(start + 1) == "numbered"
        for place in range(start + 1, self.count):
            heading = self.headings.get(place)
            if heading and heading.kind == "numbered" and not heading.division:
                own_numbers = own_numbers and (place == start + 1 or heading.number > 1)
                ends = not (chaptered or own_numbers)
            elif heading:
                ends = heading.kind != "numbered" or place >= chapter
            else:
                ends = not chaptered and place > start + 1 and self.opens_story(place)
            if ends:
                if self.words(start, place) > max(0.6 * self.total, _A_PAGE):
                    break
                if begun and heading and heading.number > 1:
                    return start
                is_under_title = not chaptered and place > start + 2 and self.is_listed(place - 1)
                return place - 1 if is_under_title else place
        self.unended = True
        return start

    def is_listed(self, place: int) -> bool:
        paragraph = self.paragraphs[place]
        return (
            paragraph.size < 20
            and bool(paragraph.key)
            and paragraph.key in self.listed
            and not paragraph.heading
        )

    def last_listed(self, start: int) -> int:
        titles = (place for place in range(self.count - 1, start, -1) if self.is_listed(place))
        return next((place for place in titles if self.kind(place - 1) != "numbered"), start)

    def is_collection(self, start: int) -> bool:
        """Whether the first chapter starts one story among several, and not the whole book."""
        above = self.paragraphs[start - 1]
        title_page = {word for each in self.paragraphs[:8] if each.region for word in each.key.split()}
        is_titled = above.is_title and not above.is_stopped and not above.heading
        is_new = bool(title_page) and title_page.isdisjoint(
            set(above.key.split()) - self.vocabulary.small_words
        )
        return (is_titled and is_new) or start < self.last_story

    def opens_story(self, place: int) -> bool:
        paragraph = self.paragraphs[place]
        if self.is_listed(place):
            return True
        if paragraph.speaks and self.words(place, self.count) > self.total / 2:
            return sum(each.speaks for each in self.paragraphs[place : place + 8]) > 3
        ahead = self.paragraphs[place + 1 : place + 4]
        if not paragraph.is_title or not ahead or any(each.opens_like_note for each in ahead):
            return False
        is_signature = paragraph.flat.endswith(".") and paragraph.gap <= ahead[0].gap
        return not is_signature and (ahead[0].size > 30 or self.kind(place + 1) == "numbered")

    def end_of_back_matter(self, start: int) -> int:
        """Notes may follow each chapter, and notes at the end may have chapters' headings of their own."""
        has_subheadings, noted = False, False
        for place in range(start + 1, self.count):
            heading = self.headings.get(place)
            noted = noted or self.paragraphs[place].opens_like_note
            if heading is None:
                if self.words(place, self.count) > 2 * _A_PAGE and self.resumes_at_title(start, place):
                    return place
            elif heading.kind != "numbered" or (
                heading.number == self.reached.get(heading.division, -1) + 1 and not has_subheadings
            ):
                return place
            elif heading.division and not has_subheadings:
                heads_notes = place + 1 < self.count and self.paragraphs[place + 1].opens_like_note
                at_once = not noted and self.words(start, place) < 100 and self.kind(start) != "end"
                has_subheadings = heading.division in self.reached and (heads_notes or at_once)
                if not has_subheadings:
                    return place
        return self.count if self.words(start, self.count) < self.total / 2 else start

    def resumes_at_title(self, start: int, place: int) -> bool:
        if self.is_listed(place):
            return True
        is_last = self.words(start, self.count) < self.total / 20
        may_resume = place > start + 1 or self.kind(start) == "end"
        return may_resume and not (self.divisions or is_last) and self.opens_story(place)

    def starts_numbered(self, line: str) -> bool:
        first, _, rest = line.partition(" ")
        may_be_number = rest and first not in self.vocabulary.numeral_lookalikes
        return bool(
            read_heading(line, self.vocabulary) or (may_be_number and read_heading(first, self.vocabulary))
        )

    def entry_key(self, line: str) -> str:
        number, stop, title = line.strip().partition(".")
        return key_of(title if stop and read_heading(number, self.vocabulary) else line)
