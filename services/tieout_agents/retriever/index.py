"""One search index for each document, in memory, built once."""

from collections.abc import Mapping

import tantivy

from tieout_agents.retriever.chunks import chunks_of
from tieout_agents.retriever.routing import profile_of
from tieout_contracts.audits.find import MAX_DOCUMENTS, UnreadDocument
from tieout_contracts.base import Refusal
from tieout_shared.caching import ParsedFiles
from tieout_shared.documents import Document, read_document
from tieout_shared.evidence.words import ANALYZER, Terms, prepared

WRITER_BYTES = 30_000_000
PHRASE_SLACK = 2
SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("text", tokenizer_name="terms")
    .add_unsigned_field("chunk", fast=True)
    .build()
)


class Index:
    def __init__(self, document: Document) -> None:
        self.chunks, self.profile = chunks_of(document), profile_of(document)
        self.scanned_pages = document.scanned_pages
        index = tantivy.Index(SCHEMA)
        index.config_reader(reload_policy="manual")
        index.register_tokenizer("terms", ANALYZER)
        with index.writer(WRITER_BYTES, num_threads=1) as writer:
            for number, chunk in enumerate(self.chunks):
                writer.add_document(tantivy.Document.from_dict({"text": prepared(chunk.text), "chunk": number}, SCHEMA))
        index.reload()
        self.searcher = index.searcher()

    def search(self, phrases: Mapping[Terms, float], limit: int) -> dict[int, float]:
        """The best chunks by BM25 for these weighted phrases, each with its score as a share of the best."""
        clauses = [(tantivy.Occur.Should, tantivy.Query.boost_query(query(p), w)) for p, w in phrases.items()]
        hits = self.searcher.search(tantivy.Query.boolean_query(clauses), limit, count=False).hits
        numbers = self.searcher.fast_field_values("chunk", [address for _, address in hits])
        return {int(number or 0): score / hits[0][0] for number, (score, _) in zip(numbers, hits, strict=True)}


def query(phrase: Terms) -> tantivy.Query:
    if len(phrase) == 1:
        return tantivy.Query.term_query(SCHEMA, "text", phrase[0])
    return tantivy.Query.phrase_query(SCHEMA, "text", list(phrase), PHRASE_SLACK)


def indexed(name: str, content: bytes) -> Index | UnreadDocument:
    try:
        return Index(read_document(name, content))
    except Refusal as refusal:
        return UnreadDocument(file=name, cause=str(refusal))


open_index = ParsedFiles(indexed, keep=MAX_DOCUMENTS)
