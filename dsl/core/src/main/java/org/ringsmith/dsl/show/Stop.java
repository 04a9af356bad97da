package org.ringsmith.dsl.show;

import java.util.List;
import org.ringsmith.dsl.model.Span;

/**
 * Why a run ended early.
 *
 * @param read the inputs that the failed test read, in order
 */
record Stop(Cause cause, String reason, Span source, List<Setting> read) {
    enum Cause {
        /** No queue can be in this state, so there is no request to refuse. */
        INPUT,
        KIND,
        REQUEST
    }
}
