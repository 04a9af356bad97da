package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.names.JavaNames;

/** The static fields that one class turns out to need. */
final class Constants {
    private static final int MOST_NAMES = 3;

    private final Map<String, FieldSpec> fields = new TreeMap<>();
    private final Map<List<Val.Const>, String> sets = new HashMap<>();
    private final NameScope setNames = new NameScope();

    Collection<FieldSpec> fields() {
        return fields.values();
    }

    private String add(TypeName type, String name, CodeBlock value, Modifier... access) {
        fields.putIfAbsent(
                name,
                FieldSpec.builder(type, name, access)
                        .addModifiers(Modifier.STATIC, Modifier.FINAL)
                        .initializer(value)
                        .build());
        return name;
    }

    /** The handle for such words in such windows, as in {@code BE32_OF_64}. */
    String handle(Address address) {
        return handle(address.window(), address.byteSize(), address.order());
    }

    String handle(int window, int byteSize, ByteOrder order) {
        boolean big = order.equals(ByteOrder.BIG_ENDIAN);
        String word = (byteSize == 1 ? "U" : big ? "BE" : "LE") + Byte.SIZE * byteSize;
        return add(
                ClassName.get(VarHandle.class),
                word + "_OF_" + window,
                CodeBlock.of(
                        "$T.words($L, $L, $T.$L)",
                        RuntimeTypes.RINGS,
                        window,
                        byteSize,
                        ByteOrder.class,
                        big ? "BIG_ENDIAN" : "LITTLE_ENDIAN"),
                Modifier.PRIVATE);
    }

    /** The handle for one little-endian word of 8 bytes, with no window. */
    String loneWord() {
        return add(
                ClassName.get(VarHandle.class),
                "LONE_LE64",
                CodeBlock.of(
                        "$T.JAVA_LONG_UNALIGNED$Z.withOrder($T.LITTLE_ENDIAN)$Z.varHandle()$Z.withInvokeExactBehavior()",
                        RuntimeTypes.foreign("ValueLayout"),
                        ByteOrder.class),
                Modifier.PRIVATE);
    }

    String noItems() {
        return add(ArrayTypeName.of(TypeName.LONG), "NO_ITEMS", CodeBlock.of("{}"), Modifier.PRIVATE);
    }

    /** A number with a bit for each member, named after them if they are few, and else after what is tested. */
    String set(String subject, List<Val.Const> members) {
        return sets.computeIfAbsent(members, unused -> {
            boolean few = members.size() <= MOST_NAMES
                    && members.stream().noneMatch(member -> member.symbol().isEmpty());
            String wanted = few
                    ? "ANY_OF_" + members.stream().map(Val.Const::symbol).collect(Collectors.joining("_"))
                    : "SET_OF_" + members.size() + "_" + subject + "s";
            CodeBlock bits = members.stream()
                    .map(member -> Code.atom("1L << $L", member.value())
                            .commented(member.symbol())
                            .text())
                    .collect(CodeBlock.joining("$W| "));
            return add(TypeName.LONG, setNames.claim(JavaNames.constantName(wanted)), bits, Modifier.PRIVATE);
        });
    }

    /** Declares the place of each column in a row, for a table that has several. */
    void addColumns(Rows rows) {
        Modifier[] access = rows.isShared() ? new Modifier[0] : new Modifier[] {Modifier.PRIVATE};
        add(TypeName.INT, width(rows), CodeBlock.of("$L", rows.columns().size()), access);
        List<String> names = columns(rows);
        names.forEach(name -> add(TypeName.INT, name, CodeBlock.of("$L", names.indexOf(name)), access));
    }

    static String width(Rows rows) {
        return JavaNames.constantName(rows.name() + "_columns");
    }

    static List<String> columns(Rows rows) {
        NameScope scope = new NameScope();
        return rows.columns().stream()
                .map(column -> scope.claim(JavaNames.constantName(column)))
                .toList();
    }
}
