package org.ringsmith.dsl.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of output, not yet spaced.
 *
 * @param indent in spaces
 * @param code its tokens, without the comment that ends it
 * @param comment the comment that ends it or is all of it
 */
record Line(
        int indent,
        boolean followsBlank,
        List<Token> code,
        @Nullable Token comment) {}
