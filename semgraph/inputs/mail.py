"""The subject and body of e-mail messages."""

import email
import email.policy
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email.message import EmailMessage

from semgraph.content_ids import content_id
from semgraph.errors import InputError
from semgraph.inputs.sources import Source, cause_of
from semgraph.inputs.values import clean_text, storable
from semgraph.records import Document

HEADERS_KEPT = ("from", "date", "subject")
# The `mailbox` module needs a file on disk, so it cannot read gzip or standard input. It also splits at any body
# line that starts with "From ", where this asks for a time and a header to follow.
_MESSAGE_START = re.compile(rb"^From \S+ .*\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
LONGEST_START = 100_000
_QUOTED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


def message_text(source: Source) -> str:
    with source.parsing("an e-mail message"):
        return _text(_parse(source), source)


def mailbox_documents(source: Source) -> Iterator[Document]:
    """Ids come from the text, since one Message-ID often stands in several mailboxes, or on several texts."""
    messages = _parts(source)
    if next(messages).strip():
        raise source.error('it is not a mailbox, which starts with a line such as "From sender date".')
    for number, data in enumerate(messages, 1):
        yield _document(Source(f"{source.name}, message {number}", "eml", [_QUOTED_FROM.sub(rb"\1", data)]))


def _parts(source: Source) -> Iterator[bytes]:
    """What stands before the first message, and then each message."""
    settled, unsettled = list[bytes](), b""
    for number, block in enumerate(source.blocks):
        *ended, rest = _MESSAGE_START.split(unsettled + (block if number else block.removeprefix(BOM_UTF8)))
        for end in ended:
            yield b"".join([*settled, end])
            settled.clear()
        # The last whole line may yet prove to start a message.
        cut = max(rest.rfind(b"\n", 0, max(rest.rfind(b"\n"), 0)) + 1, len(rest) - LONGEST_START)
        settled.append(rest[:cut])
        unsettled = rest[cut:]
    yield b"".join([*settled, unsettled])


def _document(source: Source) -> Document:
    try:
        with source.parsing("an e-mail message"):
            message = _parse(source)
            text = clean_text(_text(message, source))
            fields = {name: storable(str(message.get(name, ""))) for name in HEADERS_KEPT}
            message_id = next((value for name, value in message.raw_items() if name.lower() == "message-id"), "")
    except InputError as error:
        return Document(content_id(source.data.hex()), "", problem=cause_of(error, source.name), origin=source.name)
    fields["message_id"] = storable(str(message_id)).strip()
    return Document(content_id(text), text, fields=fields, origin=source.name)


def _parse(source: Source) -> EmailMessage:
    return email.message_from_bytes(source.data.removeprefix(BOM_UTF8).lstrip(), policy=email.policy.default)


def _text(message: EmailMessage, source: Source) -> str:
    if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        raise source.error("the message is encrypted.")
    bodies = (_body(message, kind, source) for kind in ("plain", "html"))
    return "\n\n".join(filter(None, (str(message.get("subject", "")).strip(), next(filter(None, bodies), ""))))


def _body(message: EmailMessage, kind: str, source: Source) -> str:
    if (part := message.get_body((kind,))) is None:
        return ""
    payload = part.get_payload(decode=True)
    text = Source(source.name, kind, [payload] if isinstance(payload, bytes) else [], part.get_content_charset()).text
    if kind == "html":
        from semgraph.inputs.markup import html_text

        return html_text(text)
    return text.strip()
