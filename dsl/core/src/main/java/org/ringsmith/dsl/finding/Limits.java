package org.ringsmith.dsl.finding;

/** The sizes past which a description is refused. The language reference states each. */
public final class Limits {
    public static final int FILE_BYTES = 16 << 20;
    /** In all the files of one analysis together, which bounds the memory of their syntax trees. */
    public static final int TOKENS = 2_000_000;

    public static final int NAME_CHARS = 255;
    public static final int BRACKET_DEPTH = 32;
    public static final int OPERATORS = 256;
    public static final int SYNTAX_ERRORS = 100;
    public static final int IMPORT_DEPTH = 64;
    public static final int GENERATIONS = 64;
    /** In one analysis, an inherited one counting again in each device. */
    public static final int DECLARATIONS = 500_000;
    /** Declarations that wait on each other, such as layouts within layouts. */
    public static final int REFERENCE_DEPTH = 64;

    public static final int NUMBER_BITS = 1024;
    public static final int LAYOUT_BYTES = 1 << 24;
    public static final int WORD_BITS = 4096;
    /** With nested layouts and arrays spelled out. */
    public static final int FIELDS_PER_LAYOUT = 1 << 18;
    /** The same, in all the layouts of one analysis. */
    public static final int FIELDS = 500_000;

    public static final int RANGE_VALUES = 4096;
    public static final int MAP_KEYS = 16;
    /** Key values in patterns, and combinations of them tried, in one analysis. */
    public static final int MAP_STEPS = 2_000_000;

    public static final int FINDINGS = 1000;

    private Limits() {}
}
