package org.ringsmith.generator.ir;

import static org.ringsmith.generator.ir.Val.Var.GENERAL;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A function of a queue, told from the others by its name, role and version. It can be called before its body is written. */
public final class Routine {
    /** In the order in which a reader would meet them. */
    public enum Role {
        /** Ties a new work queue to its completion queue. */
        JOIN,
        /** With no payload, or with one buffer. */
        POST,
        POST_LIST,
        POST_INLINE,
        NEXT,
        ACCESSOR,
        PUBLISH,
        ABORT,
        /** Notes something for the application: a refusal of its own, or that the queue has failed. */
        NOTE,
        ACTION,
        REMOVE,
        /** Sets the operand of its name, which the device adds to the verbs requests. */
        SET_OPERAND,
        /** For another queue. */
        PEER,
        /** For the device's side alone, which a target need not have. */
        SEEK,
        /** The number behind an accessor that gives an enum. */
        CODE,
        HELPER,
        /** A map, which reads nothing of the queue. */
        TABLE;

        public boolean posts() {
            return this == POST || this == POST_LIST || this == POST_INLINE;
        }
    }

    /** By role, but with all the forms of a kind together. */
    public static final Comparator<Routine> READING_ORDER =
            Comparator.comparing(routine -> routine.role.posts() ? Role.POST : routine.role);

    public record Parameter(Val.Var variable, String doc) {}

    private final String name;
    private final Role role;
    private final Type result;
    private final List<Parameter> parameters = new ArrayList<>();
    private final Block body = new Block();
    private String doc = "";
    private String resultDoc = "";
    private OptionalInt earlierVersion = OptionalInt.empty();
    private @Nullable Routine general;
    private List<Op> shortcut = List.of();
    private boolean standard;
    private boolean exclusive;

    public Routine(String name, Role role, Type result) {
        this.name = name;
        this.role = role;
        this.result = result;
    }

    public Val.Var addParameter(String wanted, Type type, String said) {
        Val.Var variable = new Val.Var(wanted, type);
        parameters.add(new Parameter(variable, said));
        return variable;
    }

    public Val.Var addParameter(String wanted, Type type) {
        return addParameter(wanted, type, "");
    }

    /** Documents it, and what it gives. A name stands in backticks. */
    public Routine described(String text, String ofResult) {
        doc = text;
        resultDoc = ofResult;
        return this;
    }

    public Routine described(String text) {
        return described(text, "");
    }

    /** Marks it as one that every queue of its sort has, with this signature. */
    public Routine standard() {
        standard = true;
        return this;
    }

    /** Marks it as the signature that its request had in that version. */
    public Routine asIn(int version) {
        earlierVersion = OptionalInt.of(version);
        return this;
    }

    public OptionalInt earlierVersion() {
        return earlierVersion;
    }

    /** Marks it as one that runs under the queue's lock. */
    public Routine exclusive() {
        exclusive = true;
        return this;
    }

    /** An empty routine with the same parameters, which takes this one's place in the direct form. */
    public Routine direct() {
        Routine direct = new Routine(name, role, result);
        direct.parameters.addAll(parameters);
        direct.general = this;
        return direct;
    }

    /** The routine whose place it takes, if any. */
    public @Nullable Routine general() {
        return general;
    }

    /** For a routine of the direct form that also saves work: its statements where memory is reached as usual, and is never closed. */
    public List<Op> shortcut() {
        return shortcut;
    }

    public void setShortcut(List<Op> ops) {
        shortcut = ops;
    }

    /** A call, from the routine that takes this one's place, with its own parameters. */
    public Val callInstead() {
        return new Val.Call(
                GENERAL, this, parameters.stream().<Val>map(Parameter::variable).toList());
    }

    /** A call on the same queue. */
    public Val call(Val... arguments) {
        return new Val.Call(SELF, this, List.of(arguments));
    }

    public String name() {
        return name;
    }

    public Role role() {
        return role;
    }

    public Type result() {
        return result;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    public Block body() {
        return body;
    }

    public String doc() {
        return doc;
    }

    public String resultDoc() {
        return resultDoc;
    }

    public boolean isStandard() {
        return standard;
    }

    public boolean isExclusive() {
        return exclusive;
    }
}
