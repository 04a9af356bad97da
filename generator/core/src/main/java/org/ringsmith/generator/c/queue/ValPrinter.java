package org.ringsmith.generator.c.queue;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.c.CText;
import org.ringsmith.generator.c.queue.Term.Binding;
import org.ringsmith.generator.c.queue.Term.Width;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** Spells the values of one function in C. */
final class ValPrinter {
    private static final int LARGEST_DECIMAL = 4096;

    private final QueueNames names;
    private final Usage usage;
    private final Settings context;
    private final String settings;
    private final Field.Writer side;
    private final SignBits signs;
    private final Services services;
    private final Map<Object, Term> bound = new HashMap<>();
    private final Map<Val, Term> counts = new HashMap<>();
    private final Map<Val, Term> signed = new HashMap<>();
    private final Set<Object> used = new HashSet<>();

    /**
     * Makes one.
     *
     * @param settings what stands before a setting's name
     * @param side which of a queue's threads runs the function
     */
    ValPrinter(QueueNames names, Usage usage, String context, String settings, Field.Writer side) {
        this.names = names;
        this.usage = usage;
        this.context = names.program().contexts().stream()
                .filter(each -> each.name().equals(context))
                .findFirst()
                .orElseThrow();
        this.settings = settings;
        this.side = side;
        this.signs = new SignBits(this::range);
        this.services = new Services(names, this);
    }

    SignBits signs() {
        return signs;
    }

    void bind(Val value, Term term) {
        bound.put(value, term);
    }

    void bindPointer(Memory memory, Val offset, String name) {
        bound.put(List.of(memory, offset), Term.atom(name, Width.NONE));
    }

    void bindSigned(Val.Var variable, String name) {
        Width width = Width.of(variable.type());
        signed.put(variable, Term.atom(name, width));
        bind(variable, Term.atom(name, Width.NONE).as(width));
    }

    void bindCount(Val list, String name) {
        counts.put(list, Term.atom(name, Width.U32));
    }

    Term count(Val list) {
        Term count = counts.get(list);
        return count != null ? count : Term.atom(print(list) + ".count", Width.U32);
    }

    boolean hasUsed(Val.Var variable) {
        return used.contains(variable);
    }

    private Range range(String setting) {
        return context.values().stream()
                .filter(value -> value.setting().name().equals(setting))
                .findFirst()
                .orElseThrow()
                .range();
    }

    /** A narrow value is given by its 32 bits, with zeros above them if its C type is wider. */
    Term print(Val value) {
        return switch (value) {
            case Val.Const constant -> constant(constant);
            case Val.Symbol symbol -> symbol(symbol);
            case Val.Var general when general.equals(Val.Var.GENERAL) -> print(Val.Var.SELF);
            case Val.Var variable -> {
                used.add(variable);
                yield Objects.requireNonNull(bound.get(variable), variable.name());
            }
            case Val.Setting setting -> setting(setting);
            case Val.Get get ->
                usage.isShared(get) && get.field().writer() != side
                        ? Term.call("ringsmith_read_once", Width.of(get.type()), place(get))
                        : place(get);
            case Val.Cell cell ->
                usage.isShared(cell)
                        ? Term.call("ringsmith_read_once", Width.of(cell.type()), place(cell))
                        : place(cell);
            case Val.Bytes(Val queue, Memory memory) -> Term.atom(member(queue, names.of(memory)), Width.NONE);
            case Val.Size(Val queue, Rows rows) ->
                new Term(member(queue, names.member(rows, "%s_mask")) + " + 1", Binding.SUM, Width.U32);
            case Val.Size(Val queue, Part memory) ->
                Term.atom(member(queue, names.member(memory, "%s_size")), Width.U64);
            case Val.Base base -> throw new IllegalStateException("C has no direct form");
            // Lowering masks a narrow word before it reads past its end, so the sign need not be extended.
            case Val.Load(Address at) -> Term.call("ringsmith_read_" + word(at), Width.of(at.type()), pointer(at));
            case Val.Not(Val.Use none)
            when none.service() == Service.IS_NONE ->
                new Term(print(none.arguments().getFirst()) + " != NULL", Binding.COMPARISON, Width.NONE);
            case Val.Not(Val.InSet set) -> inSet(set, Sign.EQUAL);
            case Val.Not(Val.Binary test)
            when test.sign() == Sign.NOT_EQUAL -> print(test.left().with(Sign.EQUAL, test.right()));
            case Val.Not(Val operand) ->
                operand.type() == Basic.BOOL
                        ? Term.atom("!" + print(operand).atLeast(Binding.UNARY), Width.NONE)
                        : Term.atom("~" + exact(operand).atLeast(Binding.UNARY), Width.of(operand.type()));
            case Val.Binary(Sign sign, boolean unsigned, Val.Size(Val queue, Rows rows), Val.Const one)
            when sign == Sign.SUBTRACT && one.value() == 1 ->
                Term.atom(member(queue, names.member(rows, "%s_mask")), Width.U32);
            case Val.Binary binary -> binary(binary);
            case Val.Convert(Val operand, Type type) -> as(operand, type);
            case Val.ByteSwap swap -> byteSwap(swap);
            case Val.Select select -> select(select);
            case Val.Switch choice -> print(asSelects(choice));
            case Val.InSet set -> inSet(set, Sign.NOT_EQUAL);
            case Val.Call call -> call(call);
            case Val.Use use -> Objects.requireNonNullElseGet(bound.get(use), () -> services.print(use));
        };
    }

    /** The value for a place of that type. */
    Term as(Val value, Type type) {
        return switch (Width.of(type)) {
            case U64 -> wide(value);
            case U32 -> print(value).narrow();
            default ->
                type == Basic.ANY_QUEUE && (value.equals(Val.Var.SELF) || value.type() instanceof Type.QueueRef)
                        ? Term.atom("&" + print(value) + "->link", Width.NONE)
                        : print(value);
        };
    }

    /** With its sign extended to 64 bits. */
    Term wide(Val value) {
        if (Width.of(value.type()) != Width.U32 || signs.isNatural(value)) {
            return print(value);
        }
        return value instanceof Val.Const
                ? print(value.asLong())
                : signed(value).cast("uint64_t", Width.U64);
    }

    /** In the C type of its own width. */
    private Term exact(Val value) {
        return print(value).as(Width.of(value.type()));
    }

    /** In a signed type, for an operator that tells them apart. */
    Term signed(Val value) {
        Width width = Width.of(value.type());
        Term term = print(width == Width.U32 && value instanceof Val.Convert narrowed ? narrowed.operand() : value);
        if (value instanceof Val.Const number) {
            return term.width() == Width.LITERAL ? term : Term.atom(CText.number(number.value(), true), term.width());
        }
        return signed.getOrDefault(value, term.cast(width == Width.U64 ? "int64_t" : "int32_t", width));
    }

    /** A variable, a field or a cell, as it is assigned. */
    Term place(Val target) {
        return switch (target) {
            case Val.Get(Val queue, Field field) -> Term.atom(member(queue, names.of(field)), Width.of(field.type()));
            case Val.Cell(Val queue, Rows rows, Val row, String column) ->
                Term.atom(
                        member(queue, names.of(rows)) + "[" + print(row) + "]"
                                + (rows.columns().size() == 1 ? "" : "." + column(rows, column)),
                        Width.of(rows.type()));
            default -> print(target);
        };
    }

    static String column(Rows rows, String column) {
        NameScope scope = new NameScope();
        return rows.columns().stream()
                .map(each -> QueueNames.local(each.replaceFirst("^column_", ""), scope))
                .toList()
                .get(rows.columns().indexOf(column));
    }

    String member(Val queue, String name) {
        return print(queue) + "->" + name;
    }

    String start(Memory memory) {
        return member(Val.Var.SELF, names.member(memory, memory.kind() == Memory.Kind.CALLBACK ? "%s_message" : "%s"));
    }

    String pointer(Memory memory, Val offset) {
        Term local = bound.get(List.of(memory, offset));
        if (local != null) {
            return local.text();
        }
        if (offset instanceof Val.Binary(Sign sign, boolean unsigned, Val base, Val.Const more)
                && sign == Sign.ADD
                && more.value() > 0) {
            return pointer(memory, base) + " + " + print(more);
        }
        return offset instanceof Val.Const zero && zero.value() == 0
                ? start(memory)
                : start(memory) + " + " + wide(offset).atLeast(Binding.PRODUCT);
    }

    String pointer(Address at) {
        return pointer(at.memory(), at.base()) + (at.byteOffset() == 0 ? "" : " + " + at.byteOffset());
    }

    static String word(Address at) {
        return at.byteSize() == 1 ? "u8" : (at.order().equals(ByteOrder.BIG_ENDIAN) ? "be" : "le") + 8 * at.byteSize();
    }

    private Term setting(Val.Setting setting) {
        Term member = Term.atom(settings + names.setting(context.name(), setting.name()), Width.U64);
        if (setting.type() == Basic.BOOL) {
            return new Term(member + " != 0", Binding.COMPARISON, Width.NONE);
        }
        boolean isSigned = range(setting.name()).min().signum() < 0;
        return signs.isNatural(setting)
                ? member
                : (isSigned ? Term.atom(member.text(), Width.NONE) : member).as(Width.of(setting.type()));
    }

    static Term constant(Val.Const constant) {
        long value = constant.value();
        if (constant.type() == Basic.BOOL) {
            return Term.atom(Boolean.toString(value != 0), Width.NONE);
        }
        String note = constant.symbol().isEmpty() ? "" : " /* " + constant.symbol() + " */";
        Width width = Width.of(constant.type());
        if (value < 0 && value > -LARGEST_DECIMAL && !constant.isPattern()) {
            return Term.atom(value + note, Width.NONE).as(width);
        }
        String digits = value >= 0 && value <= (constant.isPattern() ? 9 : LARGEST_DECIMAL)
                ? Long.toString(value)
                : "0x" + Long.toHexString(width == Width.U32 ? value & 0xffff_ffffL : value);
        Term literal = Term.atom(digits + note, Width.LITERAL);
        return value >= 0 && value <= Integer.MAX_VALUE ? literal : literal.as(width);
    }

    private static Term symbol(Val.Symbol symbol) {
        String name = symbol.name().toUpperCase(Locale.ROOT);
        return Term.atom(
                switch (symbol.group()) {
                    case SEND_FLAG -> "RINGSMITH_SEND_" + name;
                    case WC_FLAG -> "RINGSMITH_WC_" + name;
                    case STATUS ->
                        switch (symbol.name()) {
                            case "ok" -> "0";
                            case "full" -> "-ENOMEM";
                            case "unsupported" -> "-EOPNOTSUPP";
                            case "invalid" -> "-EINVAL";
                            default -> throw new IllegalStateException(name);
                        };
                },
                Width.U32);
    }

    private Term binary(Val.Binary binary) {
        return switch (binary.sign()) {
            case ADD -> arithmetic(binary, "+", Binding.SUM, true);
            case SUBTRACT -> arithmetic(binary, "-", Binding.SUM, true);
            case MULTIPLY -> arithmetic(binary, "*", Binding.PRODUCT, true);
            case DIVIDE -> divide(binary, "/", "ringsmith_quotient");
            case REMAINDER -> divide(binary, "%", "ringsmith_remainder");
            case MIN -> helper("ringsmith_min", binary);
            case MAX -> helper("ringsmith_max", binary);
            case AND ->
                binary.left().type() == Basic.I32 && binary.right().equals(Val.bits(0xffff_ffffL, Basic.I64))
                        ? print(binary.left())
                        : arithmetic(binary, "&", Binding.BITS, false);
            case OR -> arithmetic(binary, "|", Binding.BITS, false);
            case XOR -> arithmetic(binary, "^", Binding.BITS, false);
            case SHIFT_LEFT, SHIFT_RIGHT -> shift(binary);
            case BOTH -> logic(binary, "&&", Binding.BOTH);
            case EITHER -> logic(binary, "||", Binding.EITHER);
            case EQUAL -> compare(binary, "==", false);
            case NOT_EQUAL -> compare(binary, "!=", false);
            case LESS -> compare(binary, "<", true);
            case LESS_EQUAL -> compare(binary, "<=", true);
            case GREATER -> compare(binary, ">", true);
            case GREATER_EQUAL -> compare(binary, ">=", true);
        };
    }

    /** An operator that {@code grows} may need more bits than its operands have. */
    private Term arithmetic(Val.Binary binary, String operator, Binding level, boolean grows) {
        Term left = operand(binary.left(), binary);
        Term right = operand(binary.right(), binary);
        Width width = left.width().or(right.width());
        if (width == Width.LITERAL || (grows && width.compareTo(Width.of(binary.type())) < 0)) {
            width = Width.of(binary.type());
            if (right.width() == Width.LITERAL) {
                right = right.as(width);
            } else {
                left = left.as(width);
            }
        }
        return left.operate(operator, level, right, width, left.binding() == level && (grows || goesOn(binary)));
    }

    private Term operand(Val part, Val whole) {
        return signs.isNatural(whole) && signs.isNatural(part) ? print(part) : as(part, whole.type());
    }

    private static boolean goesOn(Val.Binary binary) {
        return binary.left() instanceof Val.Binary earlier
                && earlier.sign() == binary.sign()
                && binary.sign() != Sign.AND;
    }

    private Term logic(Val.Binary binary, String operator, Binding level) {
        Term left = print(binary.left());
        Term right = print(binary.right());
        if (binary.sign() == Sign.BOTH && right.text().equals("!false")) {
            return left;
        }
        return left.operate(operator, level, right, Width.NONE, left.binding() == level);
    }

    private boolean isUnsigned(Val.Binary binary) {
        return binary.unsigned() || (signs.isNatural(binary.left()) && signs.isNatural(binary.right()));
    }

    private Term divide(Val.Binary binary, String operator, String signedly) {
        return isUnsigned(binary) ? arithmetic(binary, operator, Binding.PRODUCT, false) : helper(signedly, binary);
    }

    private Term helper(String function, Val.Binary binary) {
        Term result = Term.call(function, Width.U64, wide(binary.left()), wide(binary.right()));
        return signs.isNatural(binary) ? result : result.as(Width.of(binary.type()));
    }

    private Term shift(Val.Binary binary) {
        Val value = binary.left();
        int last = SignBits.width(value) - 1;
        Val far = binary.right();
        Term distance = far instanceof Val.Const number
                ? print(Val.number(number.value() & last))
                : print(signs.bits(far) <= Integer.bitCount(last) ? far : far.and(Val.number(last)));
        Width width = Width.of(value.type());
        long known = far instanceof Val.Const number ? number.value() & last : -1;
        if (binary.sign() == Sign.SHIFT_LEFT) {
            // The sign of a widened value does not matter if it is shifted out.
            Term shifted = known >= Integer.SIZE && value instanceof Val.Convert widened
                    ? print(widened.operand())
                    : print(value);
            return shifted.as(width).operate("<<", Binding.SHIFT, distance, width, false);
        }
        Term term = print(value);
        if (binary.unsigned() || signs.isNatural(value)) {
            Term shifted = term.width() != Width.LITERAL && known >= 0 && known < Integer.SIZE ? term : term.as(width);
            return shifted.operate(">>", Binding.SHIFT, distance, shifted.width(), false);
        }
        return term.cast(width == Width.U64 ? "int64_t" : "int32_t", Width.NONE)
                .operate(">>", Binding.SHIFT, distance, Width.NONE, false)
                .as(width);
    }

    private Term compare(Val.Binary binary, String operator, boolean orders) {
        Val left = binary.left();
        Val right = binary.right();
        // Compilers warn of an unsigned number that is tested for its sign.
        boolean ofSign = right instanceof Val.Const zero
                && zero.value() == 0
                && (binary.sign() == Sign.LESS || binary.sign() == Sign.GREATER_EQUAL);
        if (orders && !binary.unsigned() && (ofSign || !isUnsigned(binary))) {
            return signed(left).operate(operator, Binding.COMPARISON, signed(right), Width.NONE, false);
        }

        boolean widens = Width.of(left.type()) == Width.U64 || Width.of(right.type()) == Width.U64;
        return (widens ? wide(left) : print(left))
                .operate(operator, Binding.COMPARISON, widens ? wide(right) : print(right), Width.NONE, false);
    }

    private Term byteSwap(Val.ByteSwap swap) {
        Term operand = swap.byteSize() == Short.BYTES
                ? print(swap.operand()).cast("uint16_t", Width.NONE)
                : as(swap.operand(), swap.type());
        Term swapped = Term.call("ringsmith_swap" + 8 * swap.byteSize(), Width.of(swap.type()), operand);
        return swap.byteSize() == Short.BYTES ? swapped.cast("uint32_t", Width.U32) : swapped;
    }

    private Term select(Val.Select select) {
        Term condition = print(select.condition());
        if (select.then().equals(Val.number(1)) && select.otherwise().equals(Val.number(0))) {
            return condition.as(Width.U32);
        }
        Term then = as(select.then(), select.type());
        Term otherwise = as(select.otherwise(), select.type());
        Width width = then.width().or(otherwise.width());
        if (width == Width.LITERAL) {
            width = Width.U32;
            then = then.as(width);
            otherwise = otherwise.as(width);
        }
        return new Term(
                condition.atLeast(Binding.EITHER) + " ? " + then.atLeast(Binding.EITHER) + " : " + otherwise,
                Binding.TERNARY,
                width);
    }

    /** C's switch is no expression. */
    private static Val asSelects(Val.Switch choice) {
        Val value = choice.otherwise();
        for (Val.Switch.Case each : choice.cases().reversed()) {
            Val matches = each.labels().stream()
                    .map(label -> choice.subject().with(Sign.EQUAL, label))
                    .reduce((all, one) -> all.with(Sign.EITHER, one))
                    .orElseThrow();
            value = new Val.Select(matches, each.value(), value);
        }
        return value;
    }

    private Term inSet(Val.InSet set, Sign toZero) {
        long bits =
                set.members().stream().mapToLong(member -> 1L << member.value()).reduce(0, (all, one) -> all | one);
        String symbols = set.members().stream()
                .map(member -> member.symbol().isEmpty() ? Long.toString(member.value()) : member.symbol())
                .collect(Collectors.joining(", "));
        Val mask = new Val.Const(bits, Basic.I64, true, symbols);
        return print(mask.shiftedRight(set.subject()).and(Val.number(1)).with(toZero, 0));
    }

    /** The arguments follow the C signature: see {@link FunctionPrinter}. */
    private Term call(Val.Call call) {
        Routine routine = call.routine();
        List<Object> arguments = new ArrayList<>();
        if (routine.role() != Routine.Role.TABLE) {
            arguments.add(print(call.queue()));
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            Val argument = call.arguments().get(i);
            Type type = routine.parameters().get(i).variable().type();
            if (type == Basic.BYTES && routine.role().posts()) {
                i += 2;
            }
            String name = routine.parameters().get(i).variable().name();
            if (type == Basic.SGES || type == Basic.INTS) {
                arguments.add(print(argument));
                arguments.add(
                        argument instanceof Val.Use made ? made.arguments().isEmpty() ? 0 : 1 : count(argument));
            } else {
                arguments.add(
                        Declared.isSigned(names.holder(routine), routine, name)
                                ? signed(argument)
                                : as(argument, type));
            }
        }
        return Term.call(names.exactly(routine), Width.of(routine.result()), arguments.toArray());
    }
}
