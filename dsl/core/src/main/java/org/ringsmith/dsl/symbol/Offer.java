package org.ringsmith.dsl.symbol;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;

/**
 * What one place in a description expects, and the names in scope there.
 *
 * @param word what stands there now; empty if the word is missing
 * @param what as in {@code field of 'Header'}, {@code layout} or {@code value}
 * @param type of the value that is expected, if the place says
 * @param candidates the nearest first, without those that they hide or that cannot be used at this place
 */
public record Offer(Span word, String what, @Nullable ValueType type, List<Candidate> candidates) {}
