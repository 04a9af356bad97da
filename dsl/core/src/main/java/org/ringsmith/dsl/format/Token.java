package org.ringsmith.dsl.format;

import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;

/**
 * A word, sign or comment of a description.
 *
 * @param rule the grammar rule that a keyword or sign belongs to, or empty
 * @param item the declaration, row or statement of a block or file that starts here, if one does
 */
public record Token(
        Kind kind,
        String text,
        int offset,
        String rule,
        @Nullable EObject item) {

    public enum Kind {
        /** A word that is used as a keyword here. */
        KEYWORD,
        NAME,
        NUMBER,
        STRING,
        SIGN,
        COMMENT
    }

    public int end() {
        return offset + text.length();
    }

    /** Whether this is the given keyword or sign, and not a name that is spelled like it. */
    public boolean is(String keywordOrSign) {
        return (kind == Kind.KEYWORD || kind == Kind.SIGN) && text.equals(keywordOrSign);
    }

    public boolean isComment() {
        return kind == Kind.COMMENT;
    }

    public boolean isWord() {
        return kind == Kind.KEYWORD || kind == Kind.NAME;
    }
}
