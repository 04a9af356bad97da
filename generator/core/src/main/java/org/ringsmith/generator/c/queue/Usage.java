package org.ringsmith.generator.c.queue;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Program;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Trees;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;

/** What of a program C needs, so that the rest can be left out; and which routines give an errno. */
final class Usage {
    private static final Set<Service> WITH_EFFECT = EnumSet.of(
            Service.ATTACH,
            Service.DETACH,
            Service.RESERVE,
            Service.RELEASE,
            Service.END_EARLY,
            Service.TAKE_TICKET,
            Service.WRITE_REGISTERED);

    private static final Set<Routine.Role> READING =
            EnumSet.of(Routine.Role.TABLE, Routine.Role.ACCESSOR, Routine.Role.CODE);

    /** Routines, parts and variables. */
    private final Set<Object> needed = new HashSet<>();

    private final Set<Rows> writtenByPoller = new HashSet<>();
    private final Map<Routine, Boolean> fallible = new HashMap<>();

    Usage(Program program) {
        for (Struct struct : program.structs().values()) {
            routines(struct)
                    .filter(routine ->
                            isPublic(struct, routine) || routine.role() == Routine.Role.JOIN || isStepBack(routine))
                    .forEach(needed::add);
            parts(struct).stream().filter(part -> !(part instanceof Field)).forEach(needed::add);
            routines(struct)
                    .filter(routine -> side(struct, routine) == Field.Writer.POLLER)
                    .flatMap(routine -> Trees.statements(body(routine)))
                    .forEach(op -> {
                        if (op instanceof Op.Assign(Val.Cell cell, Val value)) {
                            writtenByPoller.add(cell.rows());
                        }
                    });
        }
        int before;
        do {
            before = needed.size();
            program.structs().values().forEach(this::visit);
        } while (needed.size() > before);
    }

    /** With the shortcuts of its direct form. */
    static Stream<Routine> routines(Struct struct) {
        return Stream.concat(struct.routines().stream(), struct.direct().shortcuts().stream());
    }

    static List<Part> parts(Struct struct) {
        return Stream.concat(struct.parts().stream(), struct.direct().fields().stream())
                .toList();
    }

    static boolean isShortcut(Routine routine) {
        return !routine.shortcut().isEmpty();
    }

    /** The routine whose place it takes, or else itself. */
    static Routine original(Routine routine) {
        return Objects.requireNonNullElse(routine.general(), routine);
    }

    /** The shortcut that takes a routine's place for users, or else itself. */
    static Routine offered(Struct struct, Routine routine) {
        return struct.direct().shortcuts().stream()
                .filter(other -> routine.equals(other.general()))
                .findFirst()
                .orElse(routine);
    }

    static boolean isPublic(Struct struct, Routine routine) {
        return routine.role() != Routine.Role.JOIN
                && routine.role().compareTo(Routine.Role.SET_OPERAND) <= 0
                && offered(struct, routine).equals(routine);
    }

    static Field.Writer side(Struct struct, Routine routine) {
        return struct.queue() instanceof CompletionQueue || routine.role() == Routine.Role.PEER
                ? Field.Writer.POLLER
                : Field.Writer.POSTER;
    }

    /** Whether one thread may write the field or cell while another reads it. The poller reads a row only once it is published. */
    boolean isShared(Val place) {
        return switch (place) {
            case Val.Get(Val queue, Field field) -> field.isShared() && field.writer() != Field.Writer.CREATION;
            case Val.Cell cell -> cell.rows().isShared() && writtenByPoller.contains(cell.rows());
            default -> false;
        };
    }

    /** The sort of queue in a table, or null for any other type. */
    static @Nullable Struct listed(Type type) {
        return switch (type) {
            case Type.QueueTable table -> table.struct();
            case Type.SharedTable table -> table.struct();
            default -> null;
        };
    }

    static boolean isStepBack(Routine routine) {
        return routine.role() == Routine.Role.HELPER && routine.name().equals("step_back");
    }

    /** An enum is its code in C, so an accessor that only converts one is the routine that gives it. */
    static List<Op> body(Routine routine) {
        List<Op> ops = isShortcut(routine) ? routine.shortcut() : routine.body().ops();
        return ops.size() == 1
                        && ops.getFirst() instanceof Op.Return(Val.Convert(Val.Call code, Type.Named named))
                        && code.routine().role() == Routine.Role.CODE
                ? code.routine().body().ops()
                : ops;
    }

    /** The caller keeps the table of queues, and a list of one buffer is a local. */
    static List<Val> arguments(Val.Use use) {
        List<Val> all = use.arguments();
        return switch (use.service()) {
            case FIND -> all.subList(1, all.size());
            case CONTINUES -> List.of();
            case ATTACH_SHARED -> all.subList(0, 2);
            case ATTACH -> List.of(all.getFirst(), all.getLast());
            case ADD_SGE -> use.type() == Basic.VOID ? all : all.subList(1, all.size());
            default -> all;
        };
    }

    boolean needs(Object thing) {
        return needed.contains(thing);
    }

    /** Whether anything reads the variable, field or cell. */
    boolean isRead(Val target) {
        return switch (target) {
            case Val.Get get -> needs(get.field());
            case Val.Var variable -> needs(variable);
            default -> true;
        };
    }

    boolean needsSizeOf(Part part) {
        return needs(new Val.Size(part));
    }

    static boolean hasEffect(Val value) {
        return Trees.parts(value)
                .anyMatch(part -> part instanceof Val.Call call
                        ? !READING.contains(call.routine().role())
                        : part instanceof Val.Use use && WITH_EFFECT.contains(use.service()));
    }

    private void visit(Struct struct) {
        visit(struct.creation().ops());
        routines(struct).filter(this::needs).forEach(routine -> visit(body(routine)));
        for (Part part : parts(struct)) {
            if (part instanceof Field field && needs(field) && field.initial() != null) {
                read(field.initial());
            }
        }
    }

    private void visit(List<Op> ops) {
        for (Op op : ops) {
            if (op instanceof Op.Copy copy) {
                needed.add(new Val.Size(copy.ring()));
            }
            if (op instanceof Op.Clear clear) {
                read(clear.at());
            } else if (!isIdle(op) && !(op instanceof Op.Fail)) {
                Trees.map(op, value -> isUnread(op, value) ? value : read(value), nested -> {
                    visit(nested);
                    return nested;
                });
            }
        }
    }

    private boolean isUnread(Op op, Val value) {
        return op instanceof Op.Assign assign && assign.target().equals(value) && !isRead(value);
    }

    /** Whether it only sets what nothing reads. */
    boolean isIdle(Op op) {
        return switch (op) {
            case Op.Let let -> !isRead(let.variable()) && !hasEffect(let.value());
            case Op.Assign assign -> !isRead(assign.target()) && !hasEffect(assign.value());
            default -> false;
        };
    }

    private Val read(Val value) {
        switch (value) {
            case Val.Var variable -> needed.add(variable);
            case Val.Get get -> needed.add(get.field());
            case Val.Size size -> needed.add(new Val.Size(size.part()));
            case Val.Call call -> needed.add(call.routine());
            default -> {}
        }
        if (value instanceof Val.Use use) {
            arguments(use).forEach(this::read);
            return value;
        }
        return Trees.map(value, this::read);
    }

    /** Whether it may give up, and so gives a negative errno beside what the IR says. */
    boolean mayFail(Routine routine) {
        Boolean known = fallible.get(routine);
        if (known == null) {
            List<Op> ops = body(routine);
            known = Trees.statements(ops).anyMatch(op -> op instanceof Op.Fail || op instanceof Op.Notify)
                    || Trees.parts(ops).anyMatch(part -> part instanceof Val.Call call && mayFail(call.routine()));
            fallible.put(routine, known);
        }
        return known;
    }

    /** Whether its number is a status, which can tell of a failure as it is. */
    static boolean givesStatus(Routine routine) {
        return routine.result() == Basic.I32
                && (routine.role().posts()
                        || routine.role() == Routine.Role.NOTE
                        || Trees.statements(body(routine))
                                .anyMatch(op -> op instanceof Op.Return given && isStatus(given.value())));
    }

    static boolean isStatus(Val value) {
        return switch (value) {
            case Val.Symbol symbol -> symbol.group() == Val.Symbol.Group.STATUS;
            case Val.Call call -> givesStatus(call.routine());
            case Val.Use use -> use.service() == Service.RESERVE;
            default -> Trees.arms(value).stream().anyMatch(Usage::isStatus);
        };
    }

    /** What users call gives a status on every device if it does on any. */
    boolean givesInt(Routine routine) {
        return switch (routine.role()) {
            case NEXT, PUBLISH, ACTION, SET_OPERAND -> true;
            default -> givesStatus(routine) || mayFail(routine);
        };
    }
}
