package org.ringsmith.dsl.diff.match;

import java.util.ArrayList;
import java.util.List;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.dsl.model.Origin;

/**
 * A member that is another layout, or an array of them.
 *
 * @param count the array's length, or 0 if it is no array
 */
public record Nest(String path, long byteOffset, Layout layout, int count, int since, Origin origin) {

    /** The layout's own, not those within them. */
    public static List<Nest> in(Layout layout) {
        List<Nest> nests = new ArrayList<>();
        collect(layout.members(), "", nests);
        return nests;
    }

    private static void collect(List<Member> members, String prefix, List<Nest> nests) {
        for (Member member : members) {
            if (member instanceof Member.Union union) {
                collect(union.alternatives(), within(prefix, union.name()), nests);
            } else if (member instanceof Member.Group group) {
                collect(group.members(), within(prefix, group.name()), nests);
            } else if (member instanceof Member.Nested nested) {
                nests.add(new Nest(
                        prefix + nested.name(),
                        nested.byteOffset(),
                        nested.layout(),
                        nested.count(),
                        nested.since(),
                        nested.origin()));
            }
        }
    }

    private static String within(String prefix, String name) {
        return name.isEmpty() ? prefix : prefix + name + ".";
    }

    public int elements() {
        return Math.max(count, 1);
    }

    /** What the paths of an element's fields start with. */
    public String prefix(int element) {
        return count == 0 ? path + "." : path + "[" + element + "].";
    }

    public String type() {
        return layout.name() + (count == 0 ? "" : "[" + count + "]");
    }
}
