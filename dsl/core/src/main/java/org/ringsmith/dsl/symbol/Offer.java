package org.ringsmith.dsl.symbol;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;

/**
 * What one place in a description expects, and the words that can stand there.
 *
 * @param word what stands there now; empty if the word is missing
 * @param what as in {@code field of 'Header'}, {@code layout} or {@code value}; empty if no name is looked up there
 * @param type of the value that is expected, if the place says
 * @param candidates the nearest first, without those that they hide or that cannot be used at this place
 * @param starts the rules of the grammar that can start there, such as {@code LayoutDecl}
 * @param mayBeNewName whether a name that is declared there can be the last word of its line
 */
public record Offer(
        Span word,
        String what,
        @Nullable ValueType type,
        List<Candidate> candidates,
        List<String> keywords,
        Set<String> starts,
        boolean mayBeNewName) {}
