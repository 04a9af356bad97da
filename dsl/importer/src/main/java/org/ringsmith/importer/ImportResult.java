package org.ringsmith.importer;

import java.util.List;

/**
 * An imported header.
 *
 * @param text the description
 * @param notes what was left out or deserves a look, by file and line
 * @param likelyMasks hints for {@link ImportOptions#masks}, for the masks that are tied to no word
 */
public record ImportResult(String text, int layoutCount, List<Note> notes, List<String> likelyMasks) {
    public record Note(String file, int line, String message) {
        @Override
        public String toString() {
            return file + ":" + line + ": " + message;
        }
    }
}
