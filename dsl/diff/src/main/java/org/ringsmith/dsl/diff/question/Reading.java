package org.ringsmith.dsl.diff.question;

import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;

/**
 * An input as one version sees it.
 *
 * @param isUnexplained false where the versions differ through a changed type or code, which another rule reports
 * @param isNewCode whether only the new version has a name for it
 */
public record Reading(Term value, Term isUnexplained, Term isNewCode) {
    static Reading of(Terms terms, Term value) {
        return new Reading(value, terms.yes(), terms.no());
    }
}
