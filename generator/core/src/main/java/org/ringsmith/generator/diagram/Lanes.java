package org.ringsmith.generator.diagram;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ringsmith.dsl.model.Field;

/** Numbers the alternatives of unions, nested ones too, so that fields which may share bits get different numbers. */
final class Lanes {
    private static final class Alternative {
        final Map<String, TreeMap<Integer, Alternative>> unions = new HashMap<>();
        int lane;

        Alternative enter(List<Field.Choice> choices) {
            Alternative at = this;
            for (Field.Choice choice : choices) {
                at = at.unions
                        .computeIfAbsent(choice.union(), union -> new TreeMap<>())
                        .computeIfAbsent(choice.alternative(), number -> new Alternative());
            }
            return at;
        }

        /** Returns the first lane after those that it takes. */
        int number(int first) {
            lane = first;
            int end = first + 1;
            for (TreeMap<Integer, Alternative> union : unions.values()) {
                int next = first;
                for (Alternative alternative : union.values()) {
                    next = alternative.number(next);
                }
                end = Math.max(end, next);
            }
            return end;
        }
    }

    private final Alternative root = new Alternative();

    Lanes(List<Field> fields) {
        fields.forEach(field -> root.enter(field.choices()));
        root.number(0);
    }

    int of(Field field) {
        return root.enter(field.choices()).lane;
    }
}
