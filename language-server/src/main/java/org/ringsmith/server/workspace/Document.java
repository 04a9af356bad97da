package org.ringsmith.server.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.format.Tokens;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.ParsedFile;

/** One version of one file, parsed. */
public final class Document {
    /** The tokens of a larger file that the parser has refused could fill the heap. */
    private static final int MAX_REFUSED_CHARS = 1 << 20;

    private final Path path;
    private final ParsedFile parsed;
    private final boolean readOnly;
    private final Text text;
    private @Nullable List<Token> tokens;

    Document(Path path, ParsedFile parsed, boolean readOnly) {
        this.path = path;
        this.parsed = parsed;
        this.readOnly = readOnly;
        this.text = new Text(parsed.source().text());
    }

    public Path path() {
        return path;
    }

    public ParsedFile parsed() {
        return parsed;
    }

    /** Whether it is a copy of the verbs library or of a file in a jar. */
    public boolean isReadOnly() {
        return readOnly;
    }

    public Text text() {
        return text;
    }

    public boolean holds(Span span) {
        return span.file().equals(parsed.source().file());
    }

    public Range range(Span span) {
        return text.range(span.offset(), span.offset() + span.length());
    }

    /** An empty span. */
    public Span at(Position position) {
        return parsed.source().span(text.offset(position), 0);
    }

    public List<Token> tokens() {
        if (tokens == null) {
            tokens = parsed.isRefused() && text.content().length() > MAX_REFUSED_CHARS ? List.of() : Tokens.of(parsed);
        }
        return tokens;
    }

    /** The token that holds the offset or, failing that, ends at it. */
    public Optional<Token> tokenAt(int offset) {
        return tokens().stream()
                .takeWhile(token -> token.offset() <= offset)
                .filter(token -> offset <= token.end())
                .reduce((first, second) -> second);
    }
}
