package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Refusals;
import org.ringsmith.generator.plan.queue.Word;
import org.ringsmith.generator.plan.queue.WordPlanner;

/** Prints what a queue stores beside its ring, in {@code publish} and in actions, with the fences that go with it. */
final class RegionPrinter {
    private final QueueClass owner;
    private final ExprPrinter.Leaves ringValues;
    private @Nullable Code firstWord;

    /** {@code ringValues} names the ring's counters as they stand between batches. */
    RegionPrinter(QueueClass owner, ExprPrinter.Leaves ringValues) {
        this.owner = owner;
        this.ringValues = ringValues;
    }

    /** Declares the regions, so that the constructor checks even those that nothing stores to, and writes the blanks. */
    void declare() {
        for (Region region : owner.queue().regions()) {
            String segment = segment(region);
            if (region.blank() != null) {
                RecordBlanks.store(owner, region, segment);
            }
        }
        Body body = new Body();
        List<CodeBlock> specs = new ArrayList<>();
        Geometry.rings(owner.queue()).forEach(ring -> specs.add(spec(ring.name(), "RING", QueueClass.byteSize(ring))));
        for (Region region : owner.queue().regions()) {
            String kind = region.kind() == Region.Kind.COMBINING_REGISTER
                    ? "REGISTER"
                    : region.kind().name();
            specs.add(spec(region.name(), kind, byteSize(region)));
        }
        body.line("return $T.of(\n$>$>$L);$<$<", List.class, CodeBlock.join(specs, ",\n"));
        owner.add(
                MethodSpec.methodBuilder("regions")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .addJavadoc(
                                "What the constructor needs.\n\n@param context the queue's settings\n@return its regions\n")
                        .returns(ParameterizedTypeName.get(ClassName.get(List.class), Verbs.REGION_SPEC))
                        .addParameter(
                                new ContextRecord(owner.device(), owner.queue().context()).className(), "context"),
                body);
    }

    private CodeBlock spec(String name, String kind, Expr byteSize) {
        return CodeBlock.of(
                "new $1T($2S, $1T.Kind.$3L, $4L)",
                Verbs.REGION_SPEC,
                name,
                kind,
                owner.ofContext(byteSize).text());
    }

    /** The layout's size, or more where these settings let an entry be copied there. */
    private Expr byteSize(Region region) {
        return withCopies(
                Exprs.literal(region.layout().byteSize()), region, owner.queue().publish(), Expr.TRUE);
    }

    private static Expr withCopies(Expr size, Region region, List<PublishStmt> body, Expr path) {
        Expr result = size;
        for (PublishStmt stmt : body) {
            if (stmt instanceof PublishStmt.If branch) {
                result = withCopies(result, region, branch.then(), Exprs.and(path, possible(branch.condition())));
                result = withCopies(
                        result, region, branch.otherwise(), Exprs.and(path, possible(Exprs.not(branch.condition()))));
            } else if (stmt instanceof PublishStmt.CopyFirst copy
                    && copy.region().name().equals(region.name())) {
                result = Exprs.conditional(
                        path, Exprs.binary(Expr.Operator.MAX, result, Exprs.literal(copy.byteSize())), result);
            }
        }
        return result;
    }

    /** The part of a condition that the context alone decides. */
    private static Expr possible(Expr condition) {
        return Refusals.conjuncts(condition).filter(Geometry::isOfContext).reduce(Expr.TRUE, Exprs::and);
    }

    String segment(Region region) {
        String field = owner.name("region " + region.name());
        if (region.kind() != Region.Kind.CALLBACK) {
            return owner.segment(field, region.name(), byteSize(region));
        }
        owner.fixed(Verbs.runtime("Doorbell"), field, () -> CodeBlock.of("regions.doorbell($S)", region.name()));
        return owner.fixed(
                Verbs.MEMORY_SEGMENT,
                owner.name("message " + region.name()),
                () -> CodeBlock.of(
                        "$T.ofAuto().allocate($L, 8)",
                        Verbs.foreign("Arena"),
                        owner.ofContext(byteSize(region)).text()));
    }

    /** The slot number that the device keeps in a record. */
    Code deviceIndex(Ring.Index index) {
        FieldReader reader = new FieldReader(owner, segment(index.region()), Long.BYTES);
        return RecordBlanks.meaning(
                owner, index, reader.value(index.field(), word -> reader.load(word, Code.number(0))));
    }

    void publish(Body body, NameScope locals) {
        ExprPrinter printer = owner.printer(leaves(Map.of()));
        if (owner.queue().publish().stream().anyMatch(RegionPrinter::copiesOneWord) && !new HeldWords(owner).exist()) {
            body.comment("Read before the fences, where the checks of the last request's stores still serve.");
            firstWord = body.local(locals.claim("firstWord"), entryWord(Long.BYTES, lastEntry(printer), 0));
        }
        print(owner.queue().publish(), printer, body, locals);
    }

    private static boolean copiesOneWord(PublishStmt stmt) {
        return stmt instanceof PublishStmt.CopyFirst copy && copy.byteSize() == Long.BYTES;
    }

    private Code lastEntry(ExprPrinter printer) {
        Ring ring = owner.queue().ring();
        return owner.offset(ring, printer.number(Geometry.value(ring, Expr.Property.SLOT)));
    }

    private Code entryWord(int window, Code entry, int number) {
        return Code.atom(
                Type.LONG,
                "(long) $L.get($L, $L, $LL)",
                owner.handle(window, Long.BYTES, ByteOrder.LITTLE_ENDIAN),
                owner.segment(owner.queue().ring()),
                entry,
                number);
    }

    /** Adds a method for each action. Those that {@code overrides} picks are the runtime interface's. */
    void actions(Predicate<Action> overrides) {
        for (Action action : owner.queue().actions()) {
            NameScope locals = owner.locals();
            MethodSpec.Builder method =
                    MethodSpec.methodBuilder(owner.methodName(action.name())).addModifiers(Modifier.PUBLIC);
            if (overrides.test(action)) {
                method.addAnnotation(Override.class);
            } else {
                method.addJavadoc(QueueClass.javadoc(action.origin(), "The action {@code " + action.name() + "}."))
                        .addJavadoc("\n");
            }
            Body body = new Body();
            Map<String, Code> arguments = new HashMap<>();
            for (Variable parameter : action.parameters()) {
                String name = locals.claim(JavaNames.memberName(parameter.name()));
                method.addParameter(owner.values().type(parameter.type()), name);
                if (!overrides.test(action)) {
                    method.addJavadoc(
                            "@param $L $L\n",
                            name,
                            JavaValues.describe(parameter.name(), parameter.type(), parameter.origin()));
                }
                arguments.put(parameter.name(), owner.values().read(name, parameter.type()));
                owner.values()
                        .outOfRange(name, parameter.type())
                        .ifPresent(bad -> body.when(
                                bad,
                                "throw new $T($S + $L);",
                                IllegalArgumentException.class,
                                parameter.name() + " must be in "
                                        + parameter.type().range() + ", but is ",
                                name));
            }
            print(action.body(), owner.printer(leaves(arguments)), body, locals);
            if (isCounted(action)) {
                body.line("$L++;", calls(action.name()));
            }
            owner.add(method, body);
        }
    }

    private boolean isCounted(Action counted) {
        return Stream.concat(
                        owner.queue().actions().stream().map(Action::body),
                        Stream.of(owner.queue().publish()))
                .flatMap(ExprTree::parts)
                .anyMatch(new Expr.Calls(counted.name())::equals);
    }

    private String calls(String action) {
        return owner.state(TypeName.LONG, owner.name("calls " + action), "", Modifier.PRIVATE);
    }

    private ExprPrinter.Leaves leaves(Map<String, Code> arguments) {
        return (expr, printer) -> switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.PARAMETER -> arguments.get(input.name());
            case Expr.Calls calls -> Code.atom(Type.LONG, "$L", calls(calls.action()));
            default -> ringValues.code(expr, printer);
        };
    }

    private void print(List<PublishStmt> statements, ExprPrinter printer, Body body, NameScope locals) {
        Map<Word, Code> assembled = new HashMap<>();
        for (PublishStmt stmt : statements) {
            if (stmt instanceof PublishStmt.If branch) {
                Expr condition = printer.simplify(branch.condition());
                if (condition instanceof Expr.Literal) {
                    print(Exprs.is(condition, 0) ? branch.otherwise() : branch.then(), printer, body, locals);
                    continue;
                }
                print(branch.then(), printer, body.open("if ($L)", printer.bool(condition)), locals);
                if (!branch.otherwise().isEmpty()) {
                    print(branch.otherwise(), printer, body.otherwise(), locals);
                }
                body.close();
            } else if (stmt instanceof PublishStmt.Store store) {
                store(store, printer, body, assembled, locals);
            } else if (stmt instanceof PublishStmt.CopyFirst copy) {
                copy(copy, printer, body, locals);
            }
        }
    }

    private void store(
            PublishStmt.Store store, ExprPrinter printer, Body body, Map<Word, Code> assembled, NameScope locals) {
        WordPrinter words = new WordPrinter(owner, printer);
        List<Word> planned = new WordPlanner()
                .add(0, store.assignments(), printer.ranges())
                .words(store.byteOffset(), store.byteOffset() + store.byteSize(), Long.BYTES);
        for (Word word : planned) {
            if (!assembled.containsKey(word)) {
                if (!word.contents().isEmpty()) {
                    body.comment(String.join(", ", word.contents()));
                }
                assembled.put(
                        word,
                        body.local(
                                locals.claim(assembled.isEmpty() ? "word" : "word" + (assembled.size() + 1)),
                                words.value(word)));
            }
        }
        fenced(
                store.region(),
                body,
                () -> planned.forEach(word -> words.store(
                        body,
                        segment(store.region()),
                        Code.number(word.byteOffset()),
                        word.byteSize(),
                        word,
                        Objects.requireNonNull(assembled.get(word)))));
    }

    private void copy(PublishStmt.CopyFirst copy, ExprPrinter printer, Body body, NameScope locals) {
        List<Code> words;
        if (firstWord != null && copiesOneWord(copy)) {
            words = List.of(firstWord);
        } else {
            Code entry = body.local(locals.claim("entry"), lastEntry(printer));
            words = IntStream.range(0, copy.byteSize() / Long.BYTES)
                    .mapToObj(i -> entryWord(copy.byteSize(), entry, i))
                    .toList();
        }
        String handle = owner.handle(copy.byteSize(), Long.BYTES, ByteOrder.LITTLE_ENDIAN);
        fenced(copy.region(), body, () -> {
            for (int i = 0; i < words.size(); i++) {
                if (i > 0) {
                    body.fence("storeStore");
                }
                body.line("$L.set($L, 0L, $LL, $L);", handle, segment(copy.region()), i, words.get(i));
            }
        });
    }

    private void fenced(Region region, Body body, Runnable stores) {
        boolean combining = region.kind() == Region.Kind.COMBINING_REGISTER;
        body.fence("release");
        if (combining) {
            owner.fixed(TypeName.BOOLEAN, "combining", () -> CodeBlock.of("regions.mayCombineWrites()"));
            body.open("if (combining)").fence("full").close();
        }
        stores.run();
        if (combining) {
            body.open("if (combining)").fence("full").close();
        }
        if (region.kind() == Region.Kind.CALLBACK) {
            body.line("$L.ring($L);", owner.name("region " + region.name()), segment(region));
        }
    }
}
