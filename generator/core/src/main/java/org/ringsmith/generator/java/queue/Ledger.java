package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.java.queue.Code.Binding;

/**
 * What a work queue remembers of each outstanding request: one row of {@code long}s in its {@code table}, with only the
 * columns that something reads. A row is found by the request's first slot, or by its tag.
 */
final class Ledger {
    /** The index that follows the request. */
    static final String AFTER = "#AFTER";

    static final String SPAN = "#SPAN";
    /** How many requests came before it. */
    static final String ORDINAL = "#ORDINAL";
    /** Whether a software flush reports it. */
    static final String REPORTED = "#REPORTED";

    private final WorkQueue queue;
    private final QueueClass owner;
    private final Map<String, Expr.Input> operands = new LinkedHashMap<>();
    private final Map<String, String> keptNames = new HashMap<>();
    private final NameScope constants = new NameScope();
    private @Nullable CompletionQueue ender;
    private CompletionStmt.Ends.Mode mode = CompletionStmt.Ends.Mode.OLDEST;

    Ledger(Device device, WorkQueue queue) {
        this.queue = queue;
        this.owner = new QueueClass(device, queue);
    }

    /** Notes that a completion queue ends this queue's requests, and reads these of their operands. */
    void endedBy(CompletionQueue completions, CompletionStmt.Ends.Mode how, Collection<Expr.Input> read) {
        ender = completions;
        mode = how;
        read.stream().filter(this::anyKindHas).forEach(operand -> operands.putIfAbsent(operand.name(), operand));
    }

    private boolean anyKindHas(Expr.Input operand) {
        return queue.entries().stream().anyMatch(entry -> has(entry.kind(), operand));
    }

    static boolean has(Requests.Kind kind, Expr.Input operand) {
        return kind.operands().stream().anyMatch(own -> own.name().equals(operand.variable()));
    }

    WorkQueue queue() {
        return queue;
    }

    QueueClass owner() {
        return owner;
    }

    Optional<CompletionQueue> ender() {
        return Optional.ofNullable(ender);
    }

    Collection<Expr.Input> operands() {
        return operands.values();
    }

    boolean isTagged() {
        return ender != null && mode == CompletionStmt.Ends.Mode.TAGGED;
    }

    boolean spansSlots() {
        return queue.ring().maxSpan() > 1;
    }

    /** Whether every slot can be in use at once, so that the tail meets the next request. */
    boolean mayFillItsRing() {
        Expr depth = queue.ring().depth();
        return spansSlots()
                || !Exprs.binary(Expr.Operator.SUBTRACT, depth, Expr.TRUE)
                        .equals(queue.ring().maxEntries());
    }

    /** Whether requests must be counted apart from their slots. */
    boolean countsEntries() {
        return isTagged() || (spansSlots() && queue.ring().maxEntries() != null);
    }

    List<String> columns() {
        List<String> columns = new ArrayList<>(operands.keySet());
        if (ender != null && (spansSlots() || isTagged())) {
            columns.add(AFTER);
        }
        if (isTagged() && spansSlots()) {
            columns.add(SPAN);
        }
        if (countsEntries() && !isTagged()) {
            columns.add(ORDINAL);
        }
        if (queue.flush() != null && !Exprs.is(queue.flush().when(), 1)) {
            columns.add(REPORTED);
        }
        return columns;
    }

    boolean has(String column) {
        return columns().contains(column);
    }

    void declare() {
        if (!columns().isEmpty()) {
            Expr length =
                    Exprs.multiply(queue.ring().depth(), Exprs.literal(columns().size()));
            owner.initialized(
                    ArrayTypeName.of(TypeName.LONG),
                    "table",
                    () -> CodeBlock.of("new long[$L]", arrayLength(length)),
                    Modifier.FINAL);
        }
        if (columns().size() > 1) {
            owner.constant(TypeName.INT, "COLUMNS", CodeBlock.of("$L", columns().size()));
            columns()
                    .forEach(column -> owner.constant(
                            TypeName.INT,
                            constant(column),
                            CodeBlock.of("$L", columns().indexOf(column))));
        }
    }

    CodeBlock arrayLength(Expr length) {
        Code code = owner.ofContext(length);
        return code.type() == Type.INT ? code.text() : CodeBlock.of("$T.toIntExact($L)", Math.class, code.text());
    }

    private String constant(String column) {
        if (!operands.containsKey(column)) {
            return "COLUMN_" + column.substring(1);
        }
        return keptNames.computeIfAbsent(column, name -> constants.claim(JavaNames.constantName("kept_" + name)));
    }

    /** The table as its own class sees it. */
    View inside() {
        return new View(this, "", CodeBlock.of(""));
    }

    /** The table as the completion queue sees it, through the variable {@code queue}. */
    View outside() {
        return new View(this, "queue.", CodeBlock.of("$T.", owner.className()));
    }

    record View(Ledger ledger, String receiver, CodeBlock type) {
        Code field(Code own) {
            return Code.atom(own.type(), "$L$L", receiver, own);
        }

        Code mask() {
            return field(ledger.owner.mask(ledger.queue.ring()));
        }

        /** The row of the request that starts at that index. */
        Code rowOfIndex(Code index) {
            return row(index.operate("&", Binding.BITS, mask()));
        }

        Code row(Code slotOrTag) {
            return ledger.columns().size() == 1
                    ? slotOrTag.asInt()
                    : slotOrTag.asInt().operate("*", Binding.PRODUCT, Code.atom(Type.INT, "$LCOLUMNS", type));
        }

        Code cell(Code row, String column) {
            return ledger.columns().size() == 1
                    ? Code.atom(Type.LONG, "$Ltable[$L]", receiver, row)
                    : Code.atom(Type.LONG, "$Ltable[$L + $L$L]", receiver, row, type, ledger.constant(column));
        }
    }
}
