package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.EndsStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers the statements that only a completion's entry has. */
final class Completions {
    private Completions() {}

    static Env ends(EndsStmt node, Env env) {
        QueueParts own = Objects.requireNonNull(env.queue());
        if (node.isNothing()) {
            env.add(new DraftStep.EndsNothing(node));
            return env;
        }
        QueueParts ended = workQueue(node, own, env);
        Expr key = node.getKey() != null ? key(node.getKey(), env) : ended == null ? null : sharedKey(node, ended, env);
        if (ended == null) {
            env.markGap();
            return env;
        }
        boolean all = node.getMode().equals("all");
        CompletionStmt.Ends.Mode mode = all
                ? CompletionStmt.Ends.Mode.OLDEST
                : CompletionStmt.Ends.Mode.valueOf(node.getMode().toUpperCase(Locale.ROOT));
        Env after = env.withEnded(List.of(ended));
        Expr position = node.getValue() == null ? Exprs.literal(0) : position(node.getValue(), after);
        if (position != null && node.getCounter() != null) {
            checkCounter(position, ended, node, after);
        } else if (position != null && node.getValue() != null) {
            checkWidth(position, ended, node.getValue(), after);
            if (env.live() && mode != CompletionStmt.Ends.Mode.TAGGED) {
                ended.slotsNamed.put(node.getValue(), position);
            }
        }
        if (env.live()) {
            pair(ended, new QueueParts.Ending(own, mode, node), env);
        }
        if (key != null && env.live()) {
            ended.keys.put(
                    node.getKey() == null ? node : node.getKey(),
                    env.body().facts.of(key));
        }
        if (key == null || position == null) {
            env.markGap();
        } else {
            String counter = Objects.requireNonNullElse(node.getCounter(), "");
            env.emit(new CompletionStmt.Ends(ended.name, key, mode, position, all || node.isEach(), counter), node);
        }
        return after;
    }

    /** With no key, the work queue is the one that was made from the same context. */
    private static @Nullable Expr sharedKey(EndsStmt node, QueueParts ended, Env env) {
        ContextParts context = Objects.requireNonNull(env.queue()).context;
        if (!context.equals(Objects.requireNonNullElse(ended.serves, ended.context))) {
            env.fail(
                    QueueCode.BAD_ENDS,
                    node,
                    "'%s' has another context than this queue, so a key must find it".formatted(ended.name),
                    "write 'ends %s(KEY)'".formatted(ended.name));
            return null;
        }
        Context.Value key = context.values.get(context.key);
        return key == null
                ? null
                : new Expr.Named(Source.CONTEXT, key.name(), key.type().range());
    }

    /** Values of a counter are compared modulo its width, which holds while less than half of them are outstanding. */
    private static void checkCounter(Expr position, QueueParts ended, EndsStmt node, Env env) {
        Span span = env.reporter().span(node, "counter");
        WorkQueue.Counter counter = ended.counters.get(node.getCounter());
        if (counter == null) {
            if (!ended.counterDeclarations.containsKey(node.getCounter())) {
                env.reporter()
                        .unresolved(
                                node.getCounter(),
                                span,
                                "counter of '" + ended.name + "'",
                                Candidate.declared(ended.counterDeclarations));
            }
            env.markGap();
            return;
        }
        env.reporter().use(span, counter.origin());
        Range told = env.body().facts.of(position);
        if (!told.contains(Range.unsigned(counter.bits()))) {
            env.hold(Finding.of(
                            QueueCode.INDEX_TOO_NARROW,
                            env.span(node.getValue()),
                            "this can be %s, but '%s' has %s bits".formatted(told, counter.name(), counter.bits()))
                    .withHelp("declare the counter as wide as the device's"));
        }
        Ring ring = ended.ring();
        Expr entries =
                ring.maxEntries() == null ? ring.depth() : Exprs.binary(Operator.MIN, ring.depth(), ring.maxEntries());
        BigInteger most = ended.facts(null)
                .of(entries)
                .max()
                .multiply(ended.largestSteps.getOrDefault(counter.name(), BigInteger.ZERO));
        if (most.bitLength() >= counter.bits()) {
            env.hold(Finding.of(
                            QueueCode.KEY_TOO_NARROW,
                            span,
                            "a full ring can move '%s' by %s, which is half its range or more"
                                    .formatted(counter.name(), most))
                    .withHelp("bound the depth or the step, or a completion can end the wrong requests"));
        }
    }

    static Value serves(QueueParts shared, CallExpr node, Env env) {
        Expr key = key(node.getArguments().getFirst(), env);
        EntryDecl entry = Objects.requireNonNull(Objects.requireNonNull(env.queue()).entry);
        if (EcoreUtil2.eAllOfType(entry, EndsStmt.class).stream().noneMatch(ends -> shared.name.equals(ends.getQueue()))
                && !env.inquiry().isAsking()) {
            return env.fail(
                    QueueCode.BAD_ENDS,
                    node,
                    "this queue ends no request of '" + shared.name + "', so it never learns whom that serves");
        }
        return key == null
                ? new Value.Broken()
                : new Value.Scalar(new Expr.Serves(shared.name, key), new ScalarType.Bool());
    }

    private static @Nullable QueueParts workQueue(EndsStmt node, QueueParts own, Env env) {
        Span span = env.reporter().span(node, "queue");
        List<QueueDecl> declarations = env.scope().declarations(QueueDecl.class, node.getQueue());
        if (declarations.isEmpty()) {
            env.inquiry()
                    .offer(
                            node.getQueue(),
                            "work queue",
                            env.scope()
                                    .candidates(decl -> decl instanceof QueueDecl queue && queue.getTakes() != null));
            if (!env.inquiry().concerns(node.getQueue())) {
                env.reporter().unresolved(node.getQueue(), span, QueueDecl.class);
            }
            return null;
        }
        env.reporter().use(span, Syntax.origin(declarations.getFirst()));
        QueueParts queue = own.siblings.get(node.getQueue());
        if (queue != null && queue.requests == null) {
            env.reporter()
                    .report(
                            QueueCode.BAD_ENDS,
                            span,
                            "'" + queue.name + "' takes no requests, so nothing in it can be ended");
            return null;
        }
        return queue;
    }

    private static @Nullable Expr key(Expression node, Env env) {
        Target target =
                new Target("the key", new ScalarType.Int(), Range.U64, Field.Encoding.PLAIN, false, Origin.NONE);
        Expr key = target.take(node, env);
        if (key != null
                && ExprTree.contains(
                        key,
                        part -> (ExprTree.children(part).isEmpty() || part instanceof Expr.Serves)
                                && !(part instanceof Expr.Read
                                        || part instanceof Expr.ReadExtension
                                        || part instanceof Literal
                                        || (part instanceof Expr.Input input && input.source() == Source.CONTEXT)))) {
            env.fail(
                    QueueCode.BAD_ENDS,
                    node,
                    "the key that finds the queue can read only the entry and this queue's context");
            return null;
        }
        return key;
    }

    private static @Nullable Expr position(Expression node, Env env) {
        Expr position = Expressions.number(node, Expected.NOTHING, env);
        if (position == null) {
            return null;
        }
        if (ExprTree.contains(
                position,
                part -> part instanceof Expr.FirstEnded
                        || (part instanceof Expr.Input input && input.source() == Source.ENDED_OPERAND))) {
            env.fail(QueueCode.BAD_ENDS, node, "'request' is known only after 'ends' has found it");
            return null;
        }
        env.demand(facts -> facts.of(position).min().signum() >= 0
                ? Optional.empty()
                : Optional.of(Finding.of(QueueCode.BAD_ENDS, env.span(node), "a slot or a tag cannot be negative")));
        return position;
    }

    private static void checkWidth(Expr position, QueueParts ended, Expression node, Env env) {
        if (!env.live()) {
            return;
        }
        Expr values = Exprs.literal(env.body().facts.of(position).max().add(BigInteger.ONE));
        Expr stride = Exprs.literal(1);
        if (position instanceof Expr.Binary(Operator operator, Expr.Read read, Expr divisor)
                && operator == Operator.DIVIDE
                && Expressions.isFixedAtCreation(divisor)
                && !ExprTree.contains(
                        divisor, part -> part instanceof Expr.Input input && input.source() == Source.CONTEXT)) {
            values = Exprs.literal(read.field().range().max().add(BigInteger.ONE));
            stride = ContextParts.seenAs(Source.CONTEXT, divisor);
        }
        String holder = "'" + Syntax.text(node) + "'";
        Counters.tellApart(ended, ended.ring(), stride, values, holder, env.span(node))
                .ifPresent(env::hold);
    }

    private static void pair(QueueParts ended, QueueParts.Ending ending, Env env) {
        QueueParts.Ending first = ended.ending;
        if (first == null) {
            ended.ending = ending;
            return;
        }
        String fault = !first.by().equals(ending.by())
                ? "is ended by '" + first.by().name + "' too, and can have only one completion queue"
                : first.mode() != ending.mode()
                                && !(first.mode().isInOrder() && ending.mode().isInOrder())
                        ? "is ended with '" + first.node().getMode()
                                + "' elsewhere, and 'at' and 'tagged' go with no other way"
                        : "";
        if (!fault.isEmpty()) {
            env.reporter()
                    .report(Finding.of(QueueCode.BAD_ENDS, env.span(ending.node()), "'" + ended.name + "' " + fault)
                            .withRelated(env.span(first.node()), "the other 'ends'"));
        }
    }

    static void assign(AssignStmt node, Env env) {
        ResultParts result = Objects.requireNonNull(Objects.requireNonNull(env.queue()).result);
        Statements.checkHeldMark(node, env);
        for (Path path : node.getTargets()) {
            String name = Syntax.dotted(path);
            if (path.getSegments().size() == 2 && path.getSegments().getLast().equals("tail")) {
                setTail(path, node.getValue(), env);
                continue;
            }
            Variable member = member(result, name, env.span(path), env);
            env.inquiry().offer(name, "ring", tails(env));
            if (member == null) {
                Expressions.lower(node.getValue(), Expected.UNKNOWN, env.dead());
            }
            Expr value = member == null ? null : Target.of(member).take(node.getValue(), env);
            if (member == null || value == null) {
                env.markGap();
            } else {
                env.emit(new CompletionStmt.SetResult(name, namedFlags(member, value, env)), path);
            }
        }
    }

    /** Records the use; null once the fault is reported. */
    static @Nullable Variable member(ResultParts result, String name, Span span, Env env) {
        ResultParts.Slot slot = result.slots.get(name);
        if (slot != null) {
            env.reporter().use(span, slot.variable().origin());
            return slot.variable();
        }
        if (!result.faulty.contains(name)) {
            env.reporter()
                    .unresolved(
                            name,
                            span,
                            "member of '" + result.name + "'",
                            result.slots.values().stream()
                                    .map(each -> new Candidate(
                                            each.variable().name(),
                                            each.variable().origin())));
        }
        env.markGap();
        return null;
    }

    /** A field may hold bits that its flag set does not name. A member does not, and the checks rely on that. */
    private static Expr namedFlags(Variable member, Expr value, Env env) {
        if (value instanceof Literal
                || !(ScalarType.of(member.type()) instanceof ScalarType.Named named && named.isFlags())) {
            return value;
        }
        Range range = env.body().facts.of(value);
        BigInteger all = member.type().range().max();
        boolean onlyNamed = range.min().signum() >= 0
                && Range.unsigned(range.bits()).max().andNot(all).signum() == 0;
        Literal mask = new Literal(all, "all of " + named.enumeration().name());
        return onlyNamed ? value : Exprs.binary(Operator.BIT_AND, value, mask);
    }

    /** Where a request is ended by its tag, the tail of its ring can be assigned too. */
    private static Stream<Candidate> tails(Env env) {
        return env.ended().stream()
                .filter(queue -> queue.ending != null && queue.ending.mode() == CompletionStmt.Ends.Mode.TAGGED)
                .map(QueueParts::ring)
                .flatMap(ring -> Stream.of(
                        new Candidate(ring.name(), ring.origin()), new Candidate(ring.name() + ".tail", Origin.NONE)));
    }

    private static void setTail(Path path, Expression node, Env env) {
        Value ring = Names.lookUp(
                path.getSegments().getFirst(), path, env.reporter().span(path, "segments"), Expected.NOTHING, env);
        Expr slot = new Target("tail", new ScalarType.Int(), Range.U32, Field.Encoding.PLAIN, false, Origin.NONE)
                .take(node, env);
        if (ring instanceof Value.Broken || slot == null) {
            env.markGap();
        } else if (!(ring instanceof Value.RingOf owner)
                || !owner.ended()
                || !env.ended().stream()
                        .allMatch(
                                queue -> queue.ring().name().equals(owner.ring().name()))) {
            env.fail(
                    QueueCode.BAD_ENDS, path, "a completion can set only the 'tail' of the ring whose request it ends");
        } else {
            env.ended().forEach(queue -> checkWidth(slot, queue, node, env));
            env.emit(new CompletionStmt.SetTail(slot), path);
        }
    }
}
