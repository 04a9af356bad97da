package org.ringsmith.importer.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.parser.EndOfFileException;
import org.eclipse.cdt.core.parser.IToken;
import org.jspecify.annotations.Nullable;

/** The preprocessor's tokens, with a look ahead. */
final class Tokens {
    interface Source {
        IToken next() throws EndOfFileException;
    }

    private final Source source;
    private final List<IToken> ahead = new ArrayList<>();
    private int taken;

    Tokens(Source source) {
        this.source = source;
    }

    IToken take() throws EndOfFileException {
        if (taken < ahead.size()) {
            return ahead.get(taken++);
        }
        ahead.clear();
        taken = 0;
        return source.next();
    }

    /** The token that has this many before it, or null past the end. */
    @Nullable
    IToken peek(int distance) {
        try {
            while (ahead.size() <= taken + distance) {
                ahead.add(source.next());
            }
            return ahead.get(taken + distance);
        } catch (EndOfFileException end) {
            return null;
        }
    }

    int type(int distance) {
        IToken token = peek(distance);
        return token == null ? IToken.tEND_OF_INPUT : token.getType();
    }

    /** The distance of what follows a name, and its arguments if it has any. */
    int afterCall(int distance) {
        int at = distance + 1;
        for (int depth = 0; depth > 0 || (at == distance + 1 && type(at) == IToken.tLPAREN); at++) {
            if (type(at) == IToken.tEND_OF_INPUT) {
                break;
            }
            depth += type(at) == IToken.tLPAREN ? 1 : type(at) == IToken.tRPAREN ? -1 : 0;
        }
        return at;
    }

    List<String> images(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(at -> Objects.requireNonNull(peek(at)).getImage())
                .toList();
    }

    void skip(int count) {
        taken += count;
    }
}
