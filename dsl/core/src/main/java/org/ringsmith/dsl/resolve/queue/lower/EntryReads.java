package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.IndexExpr;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/** Lowers {@code cqe.path}, a field of the completion entry. */
final class EntryReads {
    private EntryReads() {}

    /** Null if the expression does not start with the entry's name. */
    static @Nullable Value read(MemberExpr node, Env env) {
        Expression root = node;
        List<Expression> chain = new ArrayList<>();
        while (root instanceof MemberExpr || root instanceof IndexExpr) {
            chain.addFirst(root);
            root = root instanceof MemberExpr member ? member.getTarget() : ((IndexExpr) root).getTarget();
        }
        QueueParts queue = env.queue();
        if (!(root instanceof NameExpr name)
                || queue == null
                || queue.result == null
                || !(chain.getFirst() instanceof MemberExpr)) {
            return null;
        }
        if (!(Names.lookUp(name, Expected.NOTHING, env) instanceof Value.Entry(Layout layout, boolean isExtension))) {
            return null;
        }
        List<String> segments = new ArrayList<>();
        List<Span> spans = new ArrayList<>();
        for (Expression link : chain) {
            if (link instanceof MemberExpr member) {
                segments.add(member.getName());
                spans.add(env.reporter().span(member, "name"));
                continue;
            }
            Integer index = Expressions.constant(((IndexExpr) link).getIndex(), 0, Integer.MAX_VALUE, "an index", env);
            if (index == null) {
                return new Value.Broken();
            }
            segments.add(segments.removeLast() + "[" + index + "]");
        }
        Span first = spans.getFirst();
        int length = spans.getLast().offset() + spans.getLast().length() - first.offset();
        Span whole = new Span(first.file(), first.offset(), length, first.line(), first.column());
        FieldNames fields = new FieldNames(layout, "");
        FoundField found = fields.find(segments, spans, whole, env);
        if (found == null) {
            return new Value.Broken();
        }
        found.parts().forEach(part -> demandAlternative(fields, part, isExtension, node, env));
        if (isExtension && env.place() == Place.COMPLETION) {
            env.demand(facts -> facts.isTrue(queue.isExtended)
                    ? Optional.empty()
                    : Optional.of(Finding.of(
                                    QueueCode.WRONG_ALTERNATIVE,
                                    env.span(node),
                                    "'" + name.getName() + "' is read where the entry may have no second slot")
                            .withHelp("test '" + ExprText.of(queue.isExtended) + "' first")));
        }
        Expr value = found.isSplit()
                ? Fields.join(found.parts())
                : new Expr.Read(found.parts().getFirst());
        return new Scalar(inSlot(value, isExtension), Target.of(found).type());
    }

    private static Expr inSlot(Expr reads, boolean isExtension) {
        return isExtension
                ? ExprTree.rewrite(
                        reads, part -> part instanceof Expr.Read(Field field) ? new Expr.ReadExtension(field) : part)
                : reads;
    }

    /** A field of a tagged union means something only where the tag is known to select it. */
    private static void demandAlternative(FieldNames fields, Field field, boolean isExtension, EObject node, Env env) {
        for (Field.Choice choice : field.choices()) {
            fields.layout().field(choice.tagPath()).ifPresent(tag -> {
                Expr selected = fields.selects(choice, inSlot(new Expr.Read(tag), isExtension));
                String message =
                        "'%s' is read where '%s' may select another alternative".formatted(field.name(), tag.name());
                env.demand(facts -> facts.isTrue(selected)
                        ? Optional.empty()
                        : Optional.of(Finding.of(QueueCode.WRONG_ALTERNATIVE, env.span(node), message)
                                .withHelp("test '" + tag.name() + "' first, with 'if' or 'match'")));
            });
        }
    }
}
