package org.ringsmith.dsl.run;

import java.util.Objects;

/** Ends a run: the description refuses its inputs. The message says why. */
public final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refused(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return Objects.requireNonNull(getMessage());
    }
}
