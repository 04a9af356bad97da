package org.ringsmith.cli;

/** What every command exits with. */
final class ExitStatus {
    /** Fine, or only warnings. */
    static final int OK = 0;
    /** Errors were found. */
    static final int ERRORS = 1;
    /** Bad usage or unreadable input. */
    static final int USAGE = 2;

    private ExitStatus() {}
}
