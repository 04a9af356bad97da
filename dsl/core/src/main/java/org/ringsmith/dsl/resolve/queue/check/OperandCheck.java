package org.ringsmith.dsl.resolve.queue.check;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Facts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/** Finds the operands, and the parts of lists, that a path neither writes, pins nor ignores. */
public final class OperandCheck {
    private static final long ENDLESS = Long.MAX_VALUE / 2;

    /** A stretch of a list, of which one member is used. */
    private record Window(Items items, String member, long from, long to) {
        static Window of(Items items, String member) {
            return switch (items) {
                case Items.Operand operand -> new Window(items, member, 0, ENDLESS);
                case Items.Where where -> {
                    Window source = of(where.source(), member);
                    yield source.from == 0 && source.to == ENDLESS ? new Window(items, member, 0, ENDLESS) : source;
                }
                case Items.Take take -> of(take.source(), member).part(0, take.count());
                case Items.Skip skip -> of(skip.source(), member).part(skip.count(), ENDLESS);
            };
        }

        Window part(long start, long end) {
            return new Window(items, member, from + start, Math.min(to, from + end));
        }
    }

    private final Requests.Kind kind;
    private final Span entry;
    private final Set<String> scalars = new HashSet<>();
    private final List<Window> windows = new ArrayList<>();

    public OperandCheck(Requests.Kind kind, Span entry) {
        this.kind = kind;
        this.entry = entry;
    }

    public static Set<String> inputs(Expr expr, Source source) {
        return ExprTree.parts(expr)
                .flatMap(part -> part instanceof Expr.Input input && input.source() == source
                        ? Stream.of(input.name())
                        : Stream.of())
                .collect(Collectors.toSet());
    }

    /** Hands over each finding with its operand's name, since a completion may yet read that. */
    public void check(Paths.Path path, BiConsumer<String, Finding> sink) {
        scalars.clear();
        windows.clear();
        path.steps().forEach(step -> collect(step, null));
        for (Variable operand : kind.operands()) {
            for (String fault : faults(operand, path.facts())) {
                String where = path.describe();
                sink.accept(
                        operand.name(),
                        Finding.of(QueueCode.UNUSED_OPERAND, entry, fault)
                                .withHelp((where.isEmpty() ? "" : "on the path where " + where + ": ")
                                        + "write it, refuse other values with 'require', or 'ignore' it"));
            }
        }
    }

    private void collect(DraftStep step, @Nullable Items loop) {
        switch (step) {
            case DraftStep.Loop inner -> inner.body().forEach(each -> collect(each, inner.items()));
            case DraftStep.Ignore ignore -> ignore(ignore.value(), loop);
            case DraftStep.Taken taken
            when DraftStep.all(List.of(taken.branch())).stream()
                    .anyMatch(each -> !each.appendsTo().isEmpty()) -> use(taken.condition(), loop);
            case DraftStep.Emit emit
            when emit.stmt() instanceof EntryStmt.Copy copy -> windows.add(Window.of(copy.bytes(), ""));
            case DraftStep.Emit emit
            when emit.stmt() instanceof EntryStmt.Write -> step.expressions().forEach(expr -> use(expr, loop));
            case DraftStep.Emit emit when emit.stmt() instanceof Stmt.Require require -> pin(require.condition(), loop);
            default -> {}
        }
    }

    private void use(Expr expr, @Nullable Items loop) {
        switch (expr) {
            case Expr.Input input when input.source() == Source.OPERAND -> scalars.add(input.name());
            case Expr.Item item when loop != null -> windows.add(Window.of(loop, item.member()));
            case Expr.Element element ->
                windows.add(Window.of(element.items(), element.member()).part(element.index(), element.index() + 1L));
            case Expr.Count count -> {}
            default -> ExprTree.children(expr).forEach(child -> use(child, loop));
        }
    }

    /** What must equal something else needs no field of its own. */
    private void pin(Expr condition, @Nullable Items loop) {
        if (condition instanceof Expr.Binary(Operator operator, Expr left, Expr right)) {
            for (Expr side : List.of(left, right)) {
                if (operator == Operator.AND) {
                    pin(side, loop);
                } else if (operator == Operator.EQUAL
                        && (side instanceof Expr.Input || side instanceof Expr.Item || side instanceof Expr.Element)) {
                    use(side, loop);
                }
            }
        }
    }

    private void ignore(Value value, @Nullable Items loop) {
        switch (value) {
            case Scalar scalar -> use(scalar.expr(), loop);
            case Value.DestinationOf(String operand) ->
                Destination.parts(operand, Origin.NONE).forEach(part -> scalars.add(part.name()));
            case Value.InlineBytes inline -> ignore(inline.bytes(), loop);
            case Value.Handle handle -> scalars.add(Destination.word(handle.operand(), 0));
            case Value.Sge sge -> sge.members().values().forEach(member -> use(member, loop));
            case Value.Listed list -> members(list).forEach(member -> windows.add(Window.of(list.items(), member)));
            case Value.Payload payload ->
                List.of(payload.sges(), payload.bytes()).forEach(list -> ignore(list, loop));
            default -> {}
        }
    }

    private static List<String> members(Value.Listed list) {
        return list.content() == Value.Content.SGES ? Value.Sge.MEMBERS : List.of("");
    }

    private List<String> faults(Variable operand, Facts facts) {
        int word = Destination.wordOf(operand.name());
        if (word >= 0) {
            // A handle is as long as the device needs, so any word will do.
            String owner = Destination.declaredName(operand.name());
            return word > 0
                            || IntStream.range(0, Destination.WORDS)
                                    .anyMatch(each -> scalars.contains(Destination.word(owner, each)))
                    ? List.of()
                    : List.of("the operand '" + owner + ".handle' is lost: nothing writes it");
        }
        return switch (Value.of(operand)) {
            case Scalar scalar ->
                scalars.contains(operand.name()) || facts.of(scalar.expr()).isSingle()
                        ? List.of()
                        : List.of("the operand '" + operand.name() + "' is lost: nothing writes it");
            case Value.Listed list -> faults(list, false, facts);
            case Value.InlineBytes inline -> faults(inline.bytes(), false, facts);
            case Value.Payload payload -> {
                boolean totalKnown = scalars.contains(payload.length().name())
                        || facts.of(payload.length()).isSingle();
                boolean lengthKnown =
                        totalKnown && facts.of(payload.sges().count()).max().compareTo(BigInteger.ONE) <= 0;
                yield facts.isFalse(payload.length())
                        ? List.of()
                        : Stream.concat(
                                        faults(payload.sges(), lengthKnown, facts).stream(),
                                        faults(payload.bytes(), false, facts).stream())
                                .toList();
            }
            default -> List.of();
        };
    }

    private List<String> faults(Value.Listed list, boolean lengthKnown, Facts facts) {
        String name = list.items().root().path();
        long count = facts.of(list.count()).max().longValueExact();
        List<String> unread = new ArrayList<>();
        for (String member : members(list)) {
            List<Window> used = windows.stream()
                    .filter(window -> window.member().equals(member)
                            && window.items().root().equals(list.items().root()))
                    .sorted(Comparator.comparingLong(Window::from))
                    .toList();
            long covered = 0;
            long needed = count;
            for (Window window : used) {
                covered = window.from() <= covered ? Math.max(covered, window.to()) : covered;
                needed = Math.min(
                        needed, facts.of(new Expr.Count(window.items())).max().longValueExact());
            }
            if (covered > 0 && covered < needed) {
                return List.of("items of '%s' are lost: only the first %s written, but there can be more"
                        .formatted(name, covered == 1 ? "is" : covered + " are"));
            }
            if (covered < needed && !(member.equals("length") && lengthKnown)) {
                unread.add(member);
            }
        }
        if (unread.isEmpty()) {
            return List.of();
        }
        boolean whole = unread.size() >= members(list).size() - (lengthKnown ? 1 : 0);
        return List.of(
                whole
                        ? "the operand '" + name + "' is lost: nothing writes it"
                        : "part of '%s' is lost: nothing writes %s".formatted(name, Reporter.names(unread)));
    }
}
