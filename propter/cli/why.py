"""`propter why` and `propter effects`."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

import click

import propter
from propter.cli.ingest import ingest_with_progress
from propter.cli.options import (
    kb_option,
    model_option,
    reading_options,
    rules_option,
    selection_options,
)
from propter.cli.replies import CAUSES, EFFECTS, View, reply_lines
from propter.cli.reply_rows import COLUMNS, reply_rows
from propter.cli.tables import print_records
from propter.cli.terminal import one_line
from propter.errors import PropterError

Ask = Callable[[str, tuple[str, ...]], "propter.Reply"]

_SHARED_HELP = """
With paths and no --kb, the files are read into a store that is thrown away afterwards. With
both, they are ingested first. Finding no answer is a result: the exit code is 0.
"""


def _asking_command(name: str, subject: str, view: View, purpose: str) -> click.Command:
    @click.command(name, help=f"{purpose}\n{_SHARED_HELP}", short_help=purpose)
    @click.argument("arguments", metavar=f"{subject} [PATH]...", nargs=-1)
    @kb_option
    @selection_options
    @click.option(
        "--depth",
        metavar="N",
        type=click.IntRange(1, 50),
        default=1,
        help="Follow the chain for so many links.  [default: 1]",
    )
    @click.option("--explain", is_flag=True, help="Show the proof of each link, down to quotes.")
    @click.option(
        "--format",
        type=click.Choice(["text", "table", "json", "csv"]),
        default="text",
        help="A table and CSV have a row for each link.  [default: text]",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print each reply as a line of JSON.")
    @click.option(
        "--html",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Also write the reply as one page that needs nothing else.",
    )
    @click.option(
        "--questions",
        metavar="FILE",
        type=click.File("rb"),
        help=f'In place of {subject}: JSON Lines of {{"question": ..., "doc": ...}}.',
    )
    @reading_options
    @rules_option
    @model_option
    def command(
        arguments: tuple[str, ...],
        kb: str | None,
        doc: tuple[str, ...],
        since: str | None,
        until: str | None,
        where: dict[str, str],
        depth: int,
        explain: bool,
        format: str,
        as_json: bool,
        html: Path | None,
        rules: str | None,
        questions: IO[bytes] | None,
        model: str | None,
        **reading: Any,
    ) -> None:
        if not arguments and not questions:
            raise click.UsageError(f"Give {subject} in quotes, or --questions FILE.")
        if not questions and _is_path(arguments[0]):
            raise click.UsageError(f"{arguments[0]!r} is a path. Give {subject} before the paths.")
        if html and questions:
            raise click.UsageError("--html writes the reply to one question, not to --questions.")
        paths = arguments if questions else arguments[1:]
        if "-" in paths and questions is sys.stdin.buffer:
            raise click.UsageError("Standard input cannot hold both the questions and a document.")
        is_throw_away = paths and not kb
        store = propter.temporary(model=model) if is_throw_away else propter.open(kb, model=model)
        with store as knowledge_base:
            is_complete = not paths or _read(knowledge_base, paths, reading, bool(questions))
            knowledge_base.use_rules(rules)
            filters = {"since": since, "until": until, "where": where}
            ask: Ask = partial(
                getattr(knowledge_base, name), depth=depth, explain=explain, **filters
            )
            if questions:
                knowledge_base.docs()  # with no knowledge base, fail once and not on every line
                replies: Iterable[propter.Reply] = _replies(ask, questions, doc)
            else:
                replies = [reply := ask(arguments[0], doc)]
                if html:
                    html.write_text(knowledge_base.report(reply), "utf-8")
            _print(replies, view, "json" if as_json else format, are_many=questions is not None)
        if not is_complete:
            sys.exit(1)

    return command


why = _asking_command("why", "QUESTION", CAUSES, "Ask why something happened.")
effects = _asking_command("effects", "EVENT", EFFECTS, "Ask what an event led to.")


def _is_path(argument: str) -> bool:
    """A bare word may be a question ("outage"), even where a folder has that name."""
    return os.path.exists(argument) and any(mark in argument for mark in (".", "/", os.sep))


def _read(
    knowledge_base: "propter.KnowledgeBase",
    paths: tuple[str, ...],
    reading: dict[str, Any],
    has_questions_file: bool,
) -> bool:
    """Whether nothing was left out."""
    summary = ingest_with_progress(knowledge_base, paths, **reading)
    if not summary.documents:
        hint = " A question of several words needs quotes." if len(paths) > 1 else ""
        if has_questions_file:
            hint = " With --questions, every argument is a path."
        raise PropterError(f"No document could be read from the paths given.{hint}")
    return not summary.problems


def _replies(ask: Ask, lines: Iterable[bytes], doc: tuple[str, ...]) -> Iterator["propter.Reply"]:
    """One reply for each line, whatever it holds."""
    for number, line in enumerate(lines, 1):
        question = ""
        try:
            request = _request(line)
            question = request["question"]
            own_doc = request.get("doc")
            yield ask(question, doc if own_doc in (None, "") else (str(own_doc),))
        except PropterError as failure:
            yield propter.Reply(question, "error", message=f"Line {number}: {failure}")


def _request(line: bytes) -> dict[str, Any]:
    if not line.strip():
        raise PropterError("The line is empty.")
    try:
        request = json.loads(line.decode("utf-8-sig").rstrip())
    except UnicodeDecodeError:
        raise PropterError("Not UTF-8 text.") from None
    except json.JSONDecodeError as failure:
        raise PropterError(
            f"Not valid JSON at column {failure.pos + 1} ({failure.msg}). "
            'A line reads {"question": "Why ...?"}.'
        ) from None
    except (ValueError, RecursionError):
        raise PropterError("JSON that is nested too deeply, or has too long a number.") from None
    if not isinstance(request, dict) or not isinstance(request.get("question"), str):
        raise PropterError('Not an object with a string as its "question".')
    return request


def _print(replies: Iterable["propter.Reply"], view: View, format: str, are_many: bool) -> None:
    if format in ("table", "csv"):
        rows = (row for reply in replies for row in reply_rows(reply, view))
        print_records(format, COLUMNS[format], rows)
        return
    for reply in replies:
        if format == "json":
            click.echo(json.dumps(reply.to_dict()))
        elif are_many:
            click.echo("\n".join([f"> {one_line(reply.question)}", *reply_lines(reply, view), ""]))
        else:
            click.echo("\n".join(reply_lines(reply, view)))
