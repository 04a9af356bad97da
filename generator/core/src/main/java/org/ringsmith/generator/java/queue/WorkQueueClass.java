package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.Form;
import org.ringsmith.generator.plan.queue.Geometry;

/** The class of a work queue. */
final class WorkQueueClass {
    private final Ledger ledger;
    private final QueueClass owner;
    private final WorkQueue queue;
    private final Room room;
    private final RegionPrinter regions;

    WorkQueueClass(Ledger ledger) {
        this.ledger = ledger;
        this.owner = ledger.owner();
        this.queue = ledger.queue();
        this.room = new Room(ledger);
        this.regions = new RegionPrinter(owner, this::lastEntry);
    }

    static boolean usesAlone(WorkQueue queue) {
        return Stream.concat(queue.entries().stream().map(WorkQueue.Entry::body), Stream.of(queue.publish()))
                .flatMap(ExprTree::parts)
                .anyMatch(Expr.Alone.class::isInstance);
    }

    private static List<PublishStmt> afterEntries(WorkQueue queue) {
        return Stream.concat(
                        queue.publish().stream(), queue.actions().stream().flatMap(action -> action.body().stream()))
                .toList();
    }

    /** Whether the last entry's index is wanted, and cannot be told from {@code next}. */
    static boolean notesLast(Ledger ledger) {
        WorkQueue queue = ledger.queue();
        return ledger.spansSlots()
                && (usesAlone(queue)
                        || new HeldWords(ledger.owner()).exist()
                        || ExprTree.statements(afterEntries(queue)).anyMatch(PublishStmt.CopyFirst.class::isInstance)
                        || ExprTree.parts(afterEntries(queue))
                                .anyMatch(expr -> expr instanceof Expr.Phase
                                        || (expr instanceof Expr.RingValue value
                                                && value.property() != Property.NEXT)));
    }

    static boolean notesLastSize(WorkQueue queue) {
        return ExprTree.parts(afterEntries(queue)).anyMatch(Geometry.value(queue.ring(), Property.SIZE)::equals);
    }

    TypeSpec build() {
        declare();
        regions.declare();
        addRequests();
        addPublish();
        addAbort();
        addErrorHandling();
        regions.actions(action -> false);
        room.addMethods(regions);

        String role = Verbs.isSend(queue) ? "SendQueue" : Verbs.isRecv(queue) ? "RecvQueue" : "WorkQueue";
        TypeSpec.Builder type = TypeSpec.classBuilder(owner.className())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addSuperinterface(Verbs.runtime(role))
                .addJavadoc(QueueClass.javadoc(
                        queue.origin(),
                        "The {@code " + queue.name() + "} of {@code "
                                + owner.device().name() + "}."));
        ContextRecord context = new ContextRecord(owner.device(), queue.context());
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        "Creates the queue on rings that the device has not used yet.\n\n@param context its settings\n")
                .addParameter(context.className(), "context");
        Optional<CompletionQueue> ender = ledger.ender();
        if (ender.isPresent()) {
            constructor.addParameter(JavaNames.className(owner.device(), ender.get()), "cq");
            constructor.addJavadoc("@param cq where its requests complete\n");
        }
        constructor
                .addParameter(Verbs.REGIONS, "regions")
                .addJavadoc("@param regions those that {@link #regions} lists\n");
        if (ender.isEmpty()) {
            return owner.build(type, constructor, new Body(), new Body());
        }
        constructor.addStatement("this(context, regions)");
        if (queue.flush() != null) {
            constructor.addStatement("this.cq = cq");
        }
        type.superclass(Verbs.KEYED_QUEUE)
                .addMethod(constructor.addStatement("cq.attach(this)").build());
        MethodSpec.Builder detached = MethodSpec.constructorBuilder()
                .addJavadoc("With no completion queue, as the simulator needs it.\n")
                .addParameter(context.className(), "context")
                .addParameter(Verbs.REGIONS, "regions");
        return owner.build(type, detached, new Body().line("super($L);", context.key()), new Body());
    }

    private void declare() {
        Geometry.rings(queue).forEach(owner::segment);
        ledger.declare();
        owner.state(TypeName.LONG, "next", "The index of the next request. Indices count slots, and never wrap.");
        owner.state(TypeName.LONG, "published", "The index up to which the device has been told.");
        room.declare();
        if (notesLast(ledger)) {
            owner.state(TypeName.LONG, "last", "The index of the last request.", Modifier.PRIVATE);
        }
        if (notesLastSize(queue)) {
            owner.state(TypeName.LONG, "lastSize", "The size of the last request.", Modifier.PRIVATE);
        }
        if (usesAlone(queue)) {
            owner.state(
                    TypeName.BOOLEAN,
                    "refused",
                    "Whether a request was refused since the last publish.",
                    Modifier.PRIVATE);
        }
    }

    private void addRequests() {
        for (Requests.Kind kind : nameRequests(owner)) {
            Optional<WorkQueue.Entry> entry = queue.entries().stream()
                    .filter(candidate -> candidate.kind().name().equals(kind.name()))
                    .findFirst();
            for (Form form : Form.of(kind)) {
                RequestMethod method = new RequestMethod(ledger, kind, form, requestName(owner, kind, form));
                entry.ifPresentOrElse(method::add, method::addUnsupported);
                Overloads.addRequests(owner, kind, form, requestName(owner, kind, form));
            }
        }
    }

    /** Names every request's methods, before any helper can take a name, and returns the kinds in that order. */
    static List<Requests.Kind> nameRequests(QueueClass owner) {
        // The interface's names come first, so that a device's own kind gives way to them.
        List<Requests.Kind> kinds = ((WorkQueue) owner.queue())
                .requests().kinds().stream()
                        .sorted(Comparator.comparing(kind -> !kind.builtIn()))
                        .toList();
        for (Requests.Kind kind : kinds) {
            String name = owner.methodName(kind.name());
            for (Form form : Form.of(kind)) {
                owner.note(key(kind, form), form == Form.INLINE ? owner.methodName(name + "Inline") : name);
            }
        }
        return kinds;
    }

    static String requestName(QueueClass owner, Requests.Kind kind, Form form) {
        return owner.name(key(kind, form));
    }

    private static String key(Requests.Kind kind, Form form) {
        return "method " + kind.name() + " " + form;
    }

    static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }

    private void addPublish() {
        Body body = new Body().line("long first = published;");
        if (usesAlone(queue)) {
            body.line("boolean alone = !refused && first == $L;", ledger.spansSlots() ? "last" : "next - 1");
            body.line("refused = false;");
        }
        body.open("if (first == next)").line("return;").close();
        if (queue.flush() != null) {
            body.comment("A software flush reads the table with no doorbell between.")
                    .fence("release");
        }
        body.line("published = next;");
        HeldWords held = new HeldWords(owner);
        if (held.exist()) {
            held.release(body, lastIndex());
        }
        NameScope locals = owner.locals();
        regions.publish(body, locals);
        owner.add(override("publish"), body);
    }

    private Code lastIndex() {
        return ledger.spansSlots()
                ? Code.atom(Type.LONG, "last")
                : Code.of(Type.LONG, Code.Binding.SUM, "published - 1");
    }

    private @Nullable Code lastEntry(Expr expr, ExprPrinter printer) {
        return switch (expr) {
            case Expr.Alone alone -> Code.atom(Type.BOOLEAN, "alone");
            case Expr.Phase phase -> owner.phase(phase, lastIndex());
            case Expr.RingValue value ->
                switch (value.property()) {
                    case NEXT -> Code.atom(Type.LONG, "published");
                    case INDEX -> lastIndex();
                    case SLOT, TAG -> owner.slot(queue.ring(), lastIndex());
                    case SPAN -> Code.atom(Type.LONG, "published").operate("-", Code.Binding.SUM, lastIndex());
                    case SIZE -> Code.atom(Type.LONG, "lastSize");
                };
            default -> null;
        };
    }

    private void addAbort() {
        Body body = new Body();
        room.rollBack(body);
        owner.add(override("abort"), body.line("next = published;"));
    }

    private void addErrorHandling() {
        Body refuse = new Body();
        if (usesAlone(queue)) {
            refuse.line("refused = true;");
        }
        owner.add(override("refuse").returns(int.class).addParameter(int.class, "code"), refuse.line("return code;"));

        Body enter = new Body();
        if (queue.flush() == null) {
            enter.comment("The device flushes.");
        } else {
            ClassName cq = JavaNames.className(owner.device(), ledger.ender().orElseThrow());
            owner.state(cq, "cq", "", Modifier.PRIVATE);
            owner.state(
                    TypeName.BOOLEAN,
                    "flushing",
                    "Whether the software flush has begun, so that the device's completions are late.");
            enter.line("cq.startFlush(this);");
        }
        owner.add(override("enterError"), enter);
    }
}
