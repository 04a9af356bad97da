package org.ringsmith.generator.java.queue;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Var.GENERAL;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Settings;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.queue.Code.Binding;

/** Spells values in Java. */
public final class ValPrinter {
    private final Identifiers names;
    private final @Nullable Struct struct;
    private final UnaryOperator<String> settings;
    private final String self;
    private final Constants constants = new Constants();
    private final UncheckedMemory unchecked = new UncheckedMemory(constants);
    private final Map<Object, Code> bound = new HashMap<>();

    /** For a queue's class, whose constructor has the parameter {@code context}. {@code self} stands before its fields. */
    ValPrinter(Identifiers names, Struct struct, String self) {
        this(
                names,
                struct,
                name -> "context." + names.component(struct.queue().context().name(), name) + "()",
                self);
    }

    /** For a context's record, in which each value is a variable. */
    ValPrinter(Identifiers names, Settings context) {
        this(names, null, name -> names.component(context.name(), name), "");
    }

    private ValPrinter(Identifiers names, @Nullable Struct struct, UnaryOperator<String> settings, String self) {
        this.names = names;
        this.struct = struct;
        this.settings = settings;
        this.self = self;
        bind(SELF, Code.atom("this"));
        bind(GENERAL, Code.atom("super"));
        bind(Memory.ALL, Code.atom(UncheckedMemory.SEGMENT));
    }

    UncheckedMemory unchecked() {
        return unchecked;
    }

    Constants constants() {
        return constants;
    }

    /** Says what a variable, or a memory that is no part of the struct, is called. */
    public void bind(Object thing, Code java) {
        bound.put(thing, java);
    }

    /** A {@link Val} or a {@link Code} may stand for a {@code $L}. */
    public CodeBlock format(String format, Object... arguments) {
        return atom(format, arguments).text();
    }

    private Code atom(String format, Object... arguments) {
        return Code.atom(
                format,
                Arrays.stream(arguments)
                        .map(each -> each instanceof Val value ? print(value) : each)
                        .toArray());
    }

    public Code print(Val value) {
        return switch (value) {
            case Val.Const constant -> constant(constant);
            case Val.Symbol symbol -> atom("$T.$L", holder(symbol.group()), JavaNames.constantName(symbol.name()));
            case Val.Var variable -> Objects.requireNonNull(bound.get(variable), variable.name());
            case Val.Setting setting -> atom("$L", settings.apply(setting.name()));
            case Val.Get get -> part(get.queue(), get.field());
            case Val.Bytes bytes -> part(bytes.queue(), bytes.memory());
            case Val.Cell cell -> cell(cell);
            case Val.Size(Val queue, Part part) ->
                atom(part instanceof Rows ? "$L.length" : "$L.byteSize()", part(queue, part));
            case Val.Base(Memory memory, long reach, List<Val> geometry) ->
                geometry.isEmpty()
                        ? atom("lease.record($L, $L)", part(SELF, memory), Val.number(reach))
                        : atom(
                                "lease.$L($L, $L, $L)",
                                memory.kind() == Memory.Kind.STAGING ? "staging" : "ring",
                                part(SELF, memory),
                                Val.number(reach),
                                list(geometry));
            case Val.Load(Address address) ->
                access(address, "get", CodeBlock.of("")).cast(primitive(address));
            case Val.Not(Val.Use use)
            when use.service() == Service.IS_NONE ->
                print(use.arguments().getFirst()).operate("!=", Binding.COMPARISON, Code.atom("null"));
            case Val.Not(Val.InSet set) -> inSet(set, "==");
            case Val.Not(Val operand) ->
                Code.of(
                        Binding.UNARY,
                        "$L$L",
                        operand.type() == BOOL ? "!" : "~",
                        print(operand).atLeast(Binding.UNARY));
            case Val.Binary binary -> binary(binary);
            case Val.Convert convert -> convert(convert.operand(), convert.type());
            case Val.ByteSwap swap -> byteSwap(swap);
            case Val.Select(Val condition, Val then, Val otherwise) ->
                Code.of(
                        Binding.TERNARY,
                        "$L$W? $L$W: $L",
                        print(condition).atLeast(Binding.OR),
                        print(then).atLeast(Binding.OR),
                        print(otherwise));
            case Val.Switch choice -> switchOn(choice);
            case Val.InSet set -> inSet(set, "!=");
            case Val.Call(Val queue, Routine routine, List<Val> arguments) ->
                atom("$L$L($L)", receiver(queue, ""), names.in(structOf(queue)).of(routine), list(arguments));
            case Val.Use use -> use(use);
        };
    }

    private CodeBlock list(List<Val> values) {
        return values.stream().map(value -> print(value).text()).collect(CodeBlock.joining(",$W"));
    }

    private static Code constant(Val.Const constant) {
        long value = constant.value();
        if (constant.type() == BOOL) {
            return Code.atom("$L", value != 0);
        }
        boolean decimal = !constant.isPattern() && value > -4096 && value <= 4096;
        String hex = Long.toHexString(constant.type() == I32 ? value & 0xffff_ffffL : value);
        String digits = decimal ? Long.toString(value) : "0x" + hex.replaceAll("(?<=.)(?=(.{4})+$)", "_");
        return Code.of(
                        decimal && value < 0 ? Binding.UNARY : Binding.ATOM,
                        constant.type() == I64 ? "$LL" : "$L",
                        digits)
                .commented(constant.symbol());
    }

    private static ClassName holder(Val.Symbol.Group group) {
        return RuntimeTypes.runtime(
                switch (group) {
                    case STATUS -> "Post";
                    case SEND_FLAG -> "SendFlags";
                    case WC_FLAG -> "WcFlags";
                });
    }

    private Struct structOf(Val queue) {
        return queue.type() instanceof Type.QueueRef other ? other.struct() : Objects.requireNonNull(struct);
    }

    private CodeBlock receiver(Val queue, String own) {
        return queue.equals(SELF) ? CodeBlock.of("$L", own) : format("$L.", queue);
    }

    public Code part(Val queue, Part part) {
        Code other = bound.get(part);
        return other != null
                ? other
                : atom("$L$L", receiver(queue, self), names.in(structOf(queue)).storage(part));
    }

    /** A table is one array, row after row. */
    private Code cell(Val.Cell cell) {
        Code array = part(cell.queue(), cell.rows());
        if (cell.rows().columns().size() == 1) {
            return atom("$L[$L]", array, cell.row());
        }
        CodeBlock holder = cell.queue().equals(SELF)
                ? CodeBlock.of("")
                : format("$T.", names.type(cell.queue().type()));
        return atom(
                "$1L[$2L * $3L$4L + $3L$5L]",
                array,
                print(cell.row()).atLeast(Binding.PRODUCT),
                holder,
                Constants.width(cell.rows()),
                Constants.columns(cell.rows()).get(cell.rows().columns().indexOf(cell.column())));
    }

    static String primitive(Address address) {
        return List.of("byte", "short", "int", "long").get(Integer.numberOfTrailingZeros(address.byteSize()));
    }

    /** A handle counts words, so the byte offset is shown over the word's size, and javac divides them. */
    Code access(Address address, String method, CodeBlock more) {
        boolean plain = address.byteOffset() == 0 || address.byteSize() == 1;
        return atom(
                "$L.$L($L, $L, $LL$L$L)",
                constants.handle(address),
                method,
                part(SELF, address.memory()),
                address.base().asLong(),
                address.byteOffset(),
                plain ? "" : " / " + address.byteSize(),
                more);
    }

    private Code binary(Val.Binary binary) {
        Code left = print(binary.left());
        Code right = print(binary.right());
        boolean unsigned = binary.unsigned();
        return switch (binary.sign()) {
            case ADD -> left.operate("+", Binding.SUM, right);
            case SUBTRACT -> left.operate("-", Binding.SUM, right);
            case MULTIPLY -> left.operate("*", Binding.PRODUCT, right);
            case DIVIDE ->
                unsigned
                        ? atom("$T.divideUnsigned($L, $L)", Long.class, left, right)
                        : left.operate("/", Binding.PRODUCT, right);
            case REMAINDER ->
                unsigned
                        ? atom("$T.remainderUnsigned($L, $L)", Long.class, left, right)
                        : left.operate("%", Binding.PRODUCT, right);
            case MIN -> atom("$T.min($L, $L)", Math.class, left, right);
            case MAX -> atom("$T.max($L, $L)", Math.class, left, right);
            case AND -> left.operate("&", Binding.BITS, right);
            case XOR -> left.operate("^", Binding.BITS, right);
            case OR -> {
                boolean goesOn = binary.left() instanceof Val.Binary earlier && earlier.sign() == Sign.OR;
                yield Code.of(
                        Binding.BITS,
                        "$L$W| $L",
                        goesOn ? left.text() : left.atLeast(Binding.SHIFT),
                        right.atLeast(Binding.SHIFT));
            }
            case SHIFT_LEFT -> left.operate("<<", Binding.SHIFT, right);
            case SHIFT_RIGHT -> left.operate(unsigned ? ">>>" : ">>", Binding.SHIFT, right);
            case BOTH -> left.operate("&&", Binding.AND, right);
            case EITHER -> left.operate("||", Binding.OR, right);
            case EQUAL -> left.operate("==", Binding.COMPARISON, right);
            case NOT_EQUAL -> left.operate("!=", Binding.COMPARISON, right);
            case LESS -> order(left, "<", right, unsigned);
            case LESS_EQUAL -> order(left, "<=", right, unsigned);
            case GREATER -> order(left, ">", right, unsigned);
            case GREATER_EQUAL -> order(left, ">=", right, unsigned);
        };
    }

    private static Code order(Code left, String operator, Code right, boolean unsigned) {
        return unsigned
                ? Code.of(Binding.COMPARISON, "$T.compareUnsigned($L, $L) $L 0", Long.class, left, right, operator)
                : left.operate(operator, Binding.COMPARISON, right);
    }

    private Code convert(Val operand, Type type) {
        if (type instanceof Type.Named) {
            return atom("$T.of($L)", names.type(type), operand);
        }
        return operand.type() instanceof Type.Named
                ? atom("$L.code()", operand)
                : print(operand).cast(type == I64 ? "long" : "int");
    }

    private Code byteSwap(Val.ByteSwap swap) {
        return swap.byteSize() == Short.BYTES
                ? atom("$T.reverseBytes($L)", Short.class, print(swap.operand()).cast("short"))
                : atom(
                        "$T.reverseBytes($L)",
                        swap.byteSize() == Long.BYTES ? Long.class : Integer.class,
                        swap.operand());
    }

    private Code switchOn(Val.Switch choice) {
        CodeBlock cases = choice.cases().stream()
                .map(each -> format("case $L -> $L;\n", list(List.copyOf(each.labels())), each.value()))
                .collect(CodeBlock.joining(""));
        return new Code(
                format("switch ($L) {\n$>$Ldefault -> $L;\n$<}", choice.subject(), cases, choice.otherwise()),
                Binding.UNARY);
    }

    private Code inSet(Val.InSet set, String operator) {
        String name = constants.set(Outliner.nameOf(set.subject()), set.members());
        return Code.of(
                Binding.COMPARISON,
                "(($L >>> $L) & 1) $L 0",
                name,
                print(set.subject()).atLeast(Binding.UNARY),
                operator);
    }

    private Code use(Val.Use use) {
        List<Val> arguments = use.arguments();
        return switch (use.service()) {
            case CREATE -> create(use.type(), arguments);
            case LOG2 -> atom("$T.numberOfTrailingZeros($L)", Long.class, list(arguments));
            case POWER_OF_TWO -> atom("$T.powerOfTwoAtLeast($L)", RuntimeTypes.SETTINGS, list(arguments));
            case SLOT_OFFSET -> atom("$T.offset($L)", RuntimeTypes.RINGS, list(arguments));
            case WRAP -> atom("$T.wrap($L)", RuntimeTypes.RINGS, list(arguments));
            case FIND -> atom("$T.find($L)", RuntimeTypes.KEYED_QUEUE, list(arguments));
            case SOLE -> atom("$T.sole($L)", RuntimeTypes.KEYED_QUEUE, list(arguments));
            case ATTACH -> atom("$T.add($L)", RuntimeTypes.KEYED_QUEUE, list(arguments));
            case DETACH -> atom("$T.without($L)", RuntimeTypes.KEYED_QUEUE, list(arguments));
            case FIND_SHARED -> onFirst("find", arguments);
            case ATTACH_SHARED -> onFirst("add", arguments);
            case DETACH_SHARED -> onFirst("remove", arguments);
            case TAKE_TICKET -> onFirst("getAndIncrement", arguments);
            case REGISTERED -> atom("regions.memory()");

            case WRITE_REGISTERED -> onFirst("write", arguments);
            case MAY_COMBINE -> atom("regions.mayCombineWrites()");
            case IS_NONE -> print(arguments.getFirst()).operate("==", Binding.COMPARISON, Code.atom("null"));
            case COUNT ->
                arguments.getFirst().type() == Basic.INTS
                        ? atom("$L.length", arguments.getFirst())
                        : onFirst("count", arguments);
            case INTEGER -> atom("$L[$L]", arguments.getFirst(), arguments.getLast());
            case TOTAL_LENGTH -> onFirst("totalLength", arguments);
            case SGE_ADDR -> onFirst("addr", arguments);
            case SGE_LENGTH -> onFirst("length", arguments);
            case SGE_KEY -> onFirst("lkey", arguments);
            case BYTES_WORD -> atom("$T.word($L)", RuntimeTypes.RINGS, list(arguments));
            case DESTINATION_QP -> onFirst("qpNum", arguments);
            case DESTINATION_KEY -> onFirst("qkey", arguments);
            case DESTINATION_HANDLE -> onFirst("handle", arguments);
            case HANDLE_WORD -> onFirst("word", arguments);
            case CLEAR_SGES -> onFirst("clear", arguments);
            case ADD_SGE -> onFirst("add", arguments);
            case RESERVE -> onFirst("reserve", arguments);
            case CONTINUES -> onFirst("continues", arguments);
            case RELEASE -> onFirst("release", arguments);
            case HAS_ENDED -> onFirst("has", arguments);
            case END_EARLY -> onFirst("end", arguments);
            case IS_DROPPED, FAILED_QUEUE -> onFirst("get", arguments);
            case SET_DROPPED -> onFirst("set", arguments);
            case FAILED_COUNT -> onFirst("size", arguments);
            case ADD_FAILED -> onFirst("addIfAbsent", arguments);
            case REMOVE_FAILED -> onFirst("remove", arguments);
        };
    }

    private Code onFirst(String method, List<Val> arguments) {
        return atom("$L.$L($L)", arguments.getFirst(), method, list(arguments.subList(1, arguments.size())));
    }

    private Code create(Type type, List<Val> arguments) {
        if (type instanceof Type.QueueTable table) {
            return atom("new $T[4]", names.className(table.struct().queue()));
        }
        return type == Basic.INTS
                ? atom("$L", constants.noItems())
                : atom("new $T($L)", names.type(type), list(arguments));
    }
}
