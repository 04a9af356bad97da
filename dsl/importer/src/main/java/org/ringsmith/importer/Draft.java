package org.ringsmith.importer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ringsmith.importer.source.Place;

/**
 * A layout on its way to being written.
 *
 * @param cName the struct's name in C, which {@code name} differs from only where the language needs it to
 * @param names those of its top-level members
 */
record Draft(
        String name,
        String cName,
        long byteSize,
        List<Node> members,
        Names names,
        Place place,
        int lastLine,
        String doc) {

    /** By the path that C would use. */
    Map<String, Word> words() {
        Map<String, Word> words = new LinkedHashMap<>();
        collect(members, "", words);
        return words;
    }

    /** Adds this layout, and those that it holds. */
    void collectWithHeld(Set<Draft> drafts) {
        if (drafts.add(this)) {
            collectHeld(members, drafts);
        }
    }

    private static void collectHeld(List<Node> nodes, Set<Draft> drafts) {
        for (Node node : nodes) {
            if (node instanceof Node.Nested nested) {
                nested.layout().collectWithHeld(drafts);
            } else if (node instanceof Node.Group group) {
                collectHeld(group.members(), drafts);
            }
        }
    }

    private static void collect(List<Node> nodes, String prefix, Map<String, Word> words) {
        for (Node node : nodes) {
            if (node instanceof Word word) {
                words.put(prefix + word.name, word);
            } else if (node instanceof Node.Group group) {
                collect(group.members(), group.name().isEmpty() ? prefix : prefix + group.name() + ".", words);
            }
        }
    }
}
