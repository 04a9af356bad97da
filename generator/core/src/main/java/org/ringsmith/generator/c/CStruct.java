package org.ringsmith.generator.c;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ringsmith.dsl.model.Member;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.plan.Child;
import org.ringsmith.generator.plan.LayoutPlan;

/** Prints a layout as a packed struct, with assertions of its size and offsets. */
final class CStruct {
    private static final String PACKED = "} __attribute__((packed))";

    /** The struct or named member whose members are being printed; anonymous ones share their parent's. */
    private record Level(String pathPrefix, String designatorPrefix, NameScope scope) {}

    private final CNames names;
    private final Flavor flavor;
    private final CText out;
    private final LayoutPlan plan;
    private final List<String> assertions = new ArrayList<>();
    private final Map<String, String> designators = new HashMap<>();

    CStruct(CNames names, Flavor flavor, CText out, LayoutPlan plan) {
        this.names = names;
        this.flavor = flavor;
        this.out = out;
        this.plan = plan;
    }

    String type() {
        return "struct " + names.lower(plan.layout().name());
    }

    /** What follows {@code p->} to reach a nested layout. */
    String designator(Child child) {
        return Objects.requireNonNull(designators.get(child.path()));
    }

    void print() {
        String size = names.upper(plan.layout().name(), "size");
        out.line("#define " + size + " " + plan.layout().byteSize()).line("");
        out.comment(plan.layout().origin().doc()).open(type() + " {");
        sequence(plan.layout().members(), 0, plan.layout().byteSize(), new Level("", "", new NameScope()));
        out.close(PACKED + ";").line("");
        out.line("static_assert(sizeof(" + type() + ") == " + size + ", \"size\");");
        assertions.forEach(out::line);
        out.line("");
    }

    /** The members in order of place, with padding from {@code start} to {@code end} wherever there is none. */
    private void sequence(List<Member> members, int start, int end, Level level) {
        int at = start;
        for (Member member : real(members)) {
            pad(at, member.byteOffset(), level);
            member(member, level);
            at = member.byteOffset() + member.byteSize();
        }
        pad(at, end, level);
    }

    private static List<Member> real(List<Member> members) {
        return members.stream()
                .filter(member -> !(member instanceof Member.Reserved))
                .sorted(Comparator.comparingInt(Member::byteOffset))
                .toList();
    }

    private void pad(int start, int end, Level level) {
        if (start < end) {
            out.line(flavor.integer(false, Byte.SIZE) + " " + level.scope().claim("reserved_at_" + start) + "["
                    + (end - start) + "];");
        }
    }

    private void member(Member member, Level level) {
        int offset = member.byteOffset();
        switch (member) {
            case Member.Word word -> {
                int size = word.byteSize() / Math.max(word.count(), 1);
                boolean isInteger = size <= Long.BYTES && Integer.bitCount(size) == 1;
                String type = flavor.word(isInteger ? size * Byte.SIZE : Byte.SIZE, word.order());
                String spelled = new LayoutPlan.Word("", 0, size, word.order(), 0).typeName();
                boolean typeSaysIt = size == 1 || (isInteger && flavor == Flavor.KERNEL);
                out.line(type + " " + declare(word.name(), offset, level) + dimension(word.count())
                        + (isInteger ? "" : dimension(size)) + ";" + (typeSaysIt ? "" : " /* " + spelled + " */"));
            }
            case Member.Nested nested ->
                out.line("struct " + names.lower(nested.layout().name()) + " " + declare(nested.name(), offset, level)
                        + dimension(nested.count()) + ";");
            case Member.Group group -> {
                String name = group.name().isEmpty() ? "" : declare(group.name(), offset, level);
                out.open("struct {");
                sequence(group.members(), offset, offset + group.byteSize(), inside(level, group.name(), name));
                out.close(PACKED + (name.isEmpty() ? "" : " " + name) + ";");
            }
            case Member.Union union -> union(union, level);
            case Member.Reserved reserved -> pad(offset, offset + reserved.byteSize(), level);
        }
    }

    private void union(Member.Union union, Level outer) {
        int offset = union.byteOffset();
        String name = union.name().isEmpty() ? "" : declare(union.name(), offset, outer);
        Level level = inside(outer, union.name(), name);
        out.open("union {");
        int end = offset;
        for (Member alternative : real(union.alternatives())) {
            int start = alternative.byteOffset();
            if (start == offset) {
                member(alternative, level);
            } else {
                out.open("struct {");
                sequence(List.of(alternative), offset, start, level);
                out.close(PACKED + ";");
            }
            end = Math.max(end, start + alternative.byteSize());
        }
        if (end < offset + union.byteSize()) {
            pad(offset, offset + union.byteSize(), level);
        }
        out.close(PACKED + (name.isEmpty() ? "" : " " + name) + ";");
    }

    private String declare(String name, int offset, Level level) {
        String local = names.member(name, level.scope());
        String designator = level.designatorPrefix() + local;
        designators.put(level.pathPrefix() + name, designator);
        assertions.add("static_assert(offsetof(" + type() + ", " + designator + ") == " + offset + ", \"offset\");");
        return local;
    }

    private static Level inside(Level outer, String name, String local) {
        return name.isEmpty()
                ? outer
                : new Level(outer.pathPrefix() + name + ".", outer.designatorPrefix() + local + ".", new NameScope());
    }

    private static String dimension(int count) {
        return count == 0 ? "" : "[" + count + "]";
    }
}
