"""Brings the catalogues up to date with the source, and says what is left to translate.

python -m kaname.words.updating        every language
python -m kaname.words.updating fr     one, which is begun if it is new
"""

import io
import sys
from collections.abc import Iterable
from contextlib import redirect_stderr
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from kaname.words import languages
from kaname.words.compiled import forms_of, is_in_a_script, message_key

# What no player or teacher sees stays in English. These are its folders and files.
LAB = (
    *("arena/", "backends/", "patterns/", "search/", "serve/", "studies/", "train/", "cluster.py"),
    *("cli/analysis.py", "cli/bench.py", "cli/evaluate.py", "cli/exam.py", "cli/gtp.py"),
    *("cli/match.py", "cli/papers.py", "cli/selfplay.py", "cli/study.py", "cli/train.py"),
    *("cli/study_lessons.py", "cli/study_reasons.py"),
    *("net/graph.py", "net/layers.py", "net/pruning.py", "net/surgery.py"),
)

_PACKAGE = Path(__file__).parent.parent
_METHODS = [("**.py", "python"), ("**.js", "javascript"), ("**.jinja", "jinja2")]
_OPTIONS = {"**.js": {"parse_template_string": "true"}, "**.jinja": {"silent": "false"}}
_KEYWORDS = {
    **dict.fromkeys(["N_", "gettext", "gettextParts", "gettext_kept"]),
    **dict.fromkeys(["N_plural", "ngettext", "ngettext_kept"], (1, 2)),
    "pgettext": ((1, "c"), 2),
}
_HEADER = """\
{comment}
msgid ""
msgstr ""
"Language: {catalogue.locale}\\n"
"Plural-Forms: {catalogue.plural_forms}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
_FIRST_COMMENT = "# Kaname's messages. glossary.md has the terms that they use."


def extract(left_out: Iterable[str] = LAB) -> Catalog:
    """The source's messages. They have files but no line numbers, which every edit would change."""
    ignored = [f"{path}**" if path.endswith("/") else path for path in left_out]
    methods = [*((pattern, "ignore") for pattern in ignored), *_METHODS]
    template = Catalog()
    with redirect_stderr(io.StringIO()):  # Babel takes an f-string among the blanks for a message
        found = list(
            extract_from_dir(_PACKAGE, methods, _OPTIONS, _KEYWORDS, ["Translators:"], None, True)
        )
    for file, _, english, comments, context in found:
        template.add(english, None, [(file, 0)], auto_comments=comments, context=context)
    return template


def read(tag: str) -> Catalog:
    """A language's catalogue, which is empty if it has no file yet."""
    file = languages.catalogue_file(tag)
    if not file.exists():
        return Catalog(tag.replace("-", "_"), header_comment=_FIRST_COMMENT)
    return read_po(io.BytesIO(file.read_bytes()), abort_invalid=True)


def write(catalogue: Catalog, file: Path) -> None:
    """With no date in its header and no wrapped lines, so that only real changes show."""
    for message in catalogue:
        message.flags.discard("python-format")  # a percent sign is no blank
    body = io.BytesIO()
    write_po(body, catalogue, 0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    header = _HEADER.format(comment=catalogue.header_comment, catalogue=catalogue)
    file.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def fault(source: Message, translation: Message | None) -> str | None:
    """What keeps a translation from being used, if anything does."""
    if translation is None or not all(forms_of(translation.string)):
        return "missing"
    if translation.fuzzy:
        return "marked fuzzy"
    if is_in_a_script(source) and not is_in_a_script(translation):
        return "its list of files is out of date"  # and so a page would not be sent it
    english = [_blanks(form) for form in forms_of(source.id)]
    for form in forms_of(translation.string):
        try:
            blanks = _blanks(form)
        except ValueError:
            return "a brace is unmatched"
        if not _are_the_same_blanks(blanks, english):
            return f"its blanks must be {' '.join(sorted(english[-1])) or 'none'}"
    return None


def faults(catalogue: Catalog, template: Catalog) -> dict[str, str]:
    """By the key of each message that has one."""
    found = {}
    for source in template:
        problem = source.id and fault(source, catalogue.get(source.id, source.context))
        if problem:
            found[message_key(forms_of(source.id)[0], source.context)] = problem
    return found


def _blanks(text: str) -> set[str]:
    """As they are written, such as "{komi:g}"."""
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "") + "}"
        for _, name, form, conversion in Formatter().parse(text)
        if name is not None
    }


def _are_the_same_blanks(blanks: set[str], english: list[set[str]]) -> bool:
    """A date may lose its zeros, and a plural may have the blanks of either English form."""

    def unpadded(written: set[str]) -> set[str]:
        return {blank.replace(":02}", "}") for blank in written}

    return unpadded(blanks) in map(unpadded, english)


def main(tags: list[str]) -> None:
    """A message whose English has changed a little keeps its translation, marked fuzzy."""
    template = extract()
    for tag in tags or languages.available()[1:]:
        catalogue = read(tag)
        catalogue.update(template, keep_user_comments=True)
        file = languages.catalogue_file(tag)
        write(catalogue, file)
        print(f"{file}: {len(faults(catalogue, template))} messages are left to do")


if __name__ == "__main__":
    main(sys.argv[1:])
