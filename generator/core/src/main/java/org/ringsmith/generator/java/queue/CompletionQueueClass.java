package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Map;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.CompletionPlan;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Word;
import org.ringsmith.generator.plan.queue.WordPlanner;

/** The class of a completion queue. */
final class CompletionQueueClass {
    private final CompletionQueue queue;
    private final QueueClass owner;
    private final CompletionPlan plan;
    private final Endings endings;
    private final RegionPrinter regions;

    CompletionQueueClass(Device device, CompletionQueue queue, Map<String, Ledger> ledgers) {
        this.queue = queue;
        this.owner = new QueueClass(device, queue);
        this.plan = CompletionPlan.of(queue);
        this.endings = new Endings(owner, plan, ledgers);
        this.regions = new RegionPrinter(owner, this::lastEntry);
    }

    private @Nullable Code lastEntry(Expr expr, ExprPrinter printer) {
        if (expr instanceof Expr.RingValue value && value.property() == Expr.Property.NEXT) {
            return Code.atom(Type.LONG, "next");
        }
        return EntryWords.position(owner, expr, EntryWords.CURRENT);
    }

    TypeSpec build() {
        owner.segment(queue.ring());
        owner.state(TypeName.LONG, "next", "The index of the next entry. Indices never wrap.");
        regions.declare();
        SoftwareFlush flush = new SoftwareFlush(owner, endings.served());
        NextMethod cursor = new NextMethod(owner, plan, endings, flush, regions);
        ExprPrinter.Leaves ended = (expr, self) -> Endings.isEnded(expr) ? endings.field((Expr.Input) expr) : null;
        new Accessors(owner, plan, flush, cursor.addNext(), ended).add();
        addPublish();
        addActions();
        cursor.addRemove();
        endings.addAttach();
        flush.addMethods();
        addMalformed();

        TypeSpec.Builder type = TypeSpec.classBuilder(owner.className())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addSuperinterface(Verbs.runtime(queue.result().builtIn() ? "CompletionQueue" : "CompletionCursor"))
                .addJavadoc(QueueClass.javadoc(
                        queue.origin(),
                        "The {@code " + queue.name() + "} of {@code "
                                + owner.device().name() + "}."));
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("""
                        Creates the queue on a ring that the device has not used yet.

                        @param context its settings
                        @param regions those that {@link #regions} lists
                        """)
                .addParameter(new ContextRecord(owner.device(), queue.context()).className(), "context")
                .addParameter(Verbs.REGIONS, "regions");
        return owner.build(type, constructor, new Body(), blank());
    }

    private void addPublish() {
        Body body = new Body();
        if (queue.publish().isEmpty()) {
            body.comment("Polling tells this device nothing.");
        } else {
            owner.state(
                    TypeName.LONG, "published", "The index up to which the device has been told.", Modifier.PRIVATE);
            body.open("if (published == next)").line("return;").close().line("published = next;");
            regions.publish(body, owner.locals());
        }
        owner.add(WorkQueueClass.override("publish"), body);
    }

    private void addActions() {
        boolean verbs = queue.result().builtIn();
        regions.actions(action -> verbs && (isArm(action) || isEvent(action)));
        if (verbs && queue.actions().stream().noneMatch(CompletionQueueClass::isArm)) {
            owner.add(
                    WorkQueueClass.override("arm").addParameter(boolean.class, "solicited"),
                    new Body()
                            .line(
                                    "throw new $T($S);",
                                    UnsupportedOperationException.class,
                                    owner.device().name() + " is not armed through its queue"));
        }
        if (verbs && queue.actions().stream().noneMatch(CompletionQueueClass::isEvent)) {
            owner.add(WorkQueueClass.override("event"), new Body().comment("This device does not count events."));
        }
    }

    private static boolean isArm(Action action) {
        return JavaNames.memberName(action.name()).equals("arm")
                && action.parameters().size() == 1
                && action.parameters().getFirst().type() instanceof ValueType.Bool;
    }

    private static boolean isEvent(Action action) {
        return JavaNames.memberName(action.name()).equals("event")
                && action.parameters().isEmpty();
    }

    private void addMalformed() {
        ClassName exception = Verbs.runtime("MalformedCompletionException");
        owner.addHelper(
                MethodSpec.methodBuilder("malformed")
                        .addModifiers(Modifier.PRIVATE)
                        .returns(exception)
                        .addParameter(String.class, "cause"),
                new Body()
                        .line(
                                "return new $T($W$S + (next - 1) + $S + cause + $S$W+ $T.dump($L, $L));",
                                exception,
                                "completion ",
                                " is malformed: ",
                                "\n",
                                JavaNames.className(owner.device(), queue.entry()),
                                owner.segment(queue.ring()),
                                owner.offset(queue.ring(), owner.slot(queue.ring(), EntryWords.CURRENT))));
    }

    private Body blank() {
        Body body = new Body();
        if (queue.blank().isEmpty()) {
            return body;
        }
        ExprPrinter printer = owner.printer((expr, self) -> null);
        WordPrinter words = new WordPrinter(owner, printer);
        String ring = owner.segment(queue.ring());
        int window = Geometry.window(queue.ring());
        body.comment("Zeroed memory would pass for new entries.");
        body.open(
                "for (long at = 0; at < $L.byteSize(); at += $L)",
                ring,
                printer.number(queue.ring().slotSize()));
        for (Word word : new WordPlanner()
                .add(0, queue.blank(), printer.ranges())
                .words(0, queue.entry().byteSize(), window)) {
            words.store(
                    body,
                    ring,
                    Code.atom(Type.LONG, "at").plus(word.byteOffset() / window * (long) window),
                    window,
                    word);
        }
        return body.close();
    }
}
