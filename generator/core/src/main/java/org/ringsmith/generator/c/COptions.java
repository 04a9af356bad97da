package org.ringsmith.generator.c;

/**
 * How generated C fits into an existing tree.
 *
 * @param prefix what stands before the device's name, in identifiers and in the names of files; may be empty
 * @param keepNames whether layouts, codes and constants have the names of the description, without the device's
 * @param spdx the licence expression for the first line of each file; may be empty
 */
public record COptions(String prefix, boolean keepNames, String spdx) {
    public static final COptions DEFAULT = new COptions("", false, "");

    private static final int LONGEST_PREFIX = 64;

    /** The mark of a generated file must still be near its top. */
    private static final int LONGEST_SPDX = 160;

    /** Throws {@link IllegalArgumentException}, with a message for the user, for what C cannot hold. */
    public COptions {
        if (!prefix.matches("([A-Za-z]\\w*)?") || prefix.length() > LONGEST_PREFIX) {
            throw new IllegalArgumentException("The prefix '" + prefix + "' cannot start a C name; use up to "
                    + LONGEST_PREFIX + " letters, digits and underscores, with a letter first");
        }
        spdx = spdx.strip().replaceFirst("^SPDX-License-Identifier: *", "");
        if (!spdx.matches("[A-Za-z0-9.+:() -]*") || spdx.length() > LONGEST_SPDX) {
            throw new IllegalArgumentException("'" + spdx + "' is no SPDX expression of up to " + LONGEST_SPDX
                    + " characters; write one such as 'GPL-2.0 OR Linux-OpenIB'");
        }
    }
}
