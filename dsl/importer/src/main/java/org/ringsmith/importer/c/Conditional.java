package org.ringsmith.importer.c;

/** From an {@code #if} to its {@code #endif}, as far as it has been read. */
final class Conditional {
    final int start;
    final boolean reached;
    int end = Integer.MAX_VALUE;
    boolean active;
    boolean decided;
    boolean hasAlternative;
    /** Whether it only keeps its text from being read twice. */
    boolean guards;

    String doubt = "";
    String tested = "";
    int firstLine;

    Conditional(int start, boolean reached) {
        this.start = start;
        this.reached = reached;
    }
}
