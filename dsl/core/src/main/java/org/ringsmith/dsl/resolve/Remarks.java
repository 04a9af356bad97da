package org.ringsmith.dsl.resolve;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.grammar.wqe.FillerDecl;
import org.ringsmith.dsl.grammar.wqe.FlushDecl;
import org.ringsmith.dsl.grammar.wqe.GroupDecl;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MatchArm;
import org.ringsmith.dsl.grammar.wqe.PublishDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.ReleaseDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.grammar.wqe.ResultDecl;
import org.ringsmith.dsl.grammar.wqe.ResultFields;
import org.ringsmith.dsl.grammar.wqe.ResultIf;
import org.ringsmith.dsl.grammar.wqe.ResultMember;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.grammar.wqe.RingSetting;
import org.ringsmith.dsl.grammar.wqe.Stmt;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.device.Remark;
import org.ringsmith.dsl.model.device.Remark.Kind;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.Syntax;

/** Gathers the {@link Remark}s of one declaration and its amendments. */
final class Remarks {
    private final String owner;
    private final List<Remark> remarks = new ArrayList<>();

    private Remarks(String owner) {
        this.owner = owner;
    }

    /** Those of a device, whose resolved declarations are {@code values} and {@code queues}. */
    static List<Remark> of(Scope scope, List<Object> values, Queues queues) {
        Set<String> owners = new LinkedHashSet<>();
        for (Object value : values) {
            if (value instanceof Layout layout) {
                owners.add(layout.name());
            } else if (value instanceof Requests requests) {
                owners.add(requests.name());
            }
        }
        queues.contexts().forEach(context -> owners.add(context.name()));
        queues.workQueues().forEach(queue -> owners.add(queue.name()));
        queues.completionQueues()
                .forEach(queue ->
                        owners.addAll(List.of(queue.name(), queue.result().name())));
        return owners.stream()
                .flatMap(owner -> new Remarks(owner).gather(scope.declarations(Declaration.class, owner)))
                .toList();
    }

    private Stream<Remark> gather(List<Declaration> declarations) {
        Map<String, EObject> inForce = new LinkedHashMap<>();
        for (Declaration declaration : declarations) {
            if (declarations.size() > 1) {
                add(Kind.DECLARATION, "", "", declaration);
            }
            if (declaration instanceof QueueDecl || declaration instanceof ContextDecl) {
                for (EObject member : declaration.eContents()) {
                    if (member instanceof RequireStmt require) {
                        add(Kind.REQUIRE, "", Syntax.text(require.getCondition()), require);
                    } else {
                        inForce.put(partName(member), member);
                    }
                }
            } else {
                if (declaration instanceof ResultDecl result) {
                    conditions(result.getMembers(), List.of());
                }
                inner("", declaration);
            }
        }
        inForce.remove("");
        inForce.forEach(this::part);
        return remarks.stream();
    }

    /** The name under which an amendment replaces it; empty for what the model has whole. */
    private static String partName(EObject member) {
        return switch (member) {
            case LetStmt let -> "let " + let.getName();
            case EntryDecl entry -> "entry";
            case PublishDecl publish -> "publish";
            case FillerDecl filler -> "filler";
            case ReleaseDecl release -> "release";
            case ExtensionDecl extension -> "extension";
            case FlushDecl flush -> "flush";
            case BlankDecl blank -> blank.getRegion() == null ? "blank" : "blank " + blank.getRegion();
            case ActionDecl action -> "action " + action.getName();
            case RingDecl ring -> "ring " + Objects.requireNonNullElse(ring.getName(), "ring");
            default -> "";
        };
    }

    private void part(String name, EObject member) {
        if (member instanceof LetStmt let) {
            String filter = let.getFilter() == null ? "" : " where " + Syntax.text(let.getFilter());
            add(Kind.LET, let.getName(), Syntax.text(let.getValue()) + filter, let);
        } else {
            String entryName = member instanceof EntryDecl entry
                    ? entry.getName()
                    : member instanceof ExtensionDecl extension ? extension.getName() : null;
            add(Kind.PART, name, Objects.requireNonNullElse(entryName, ""), member);
            inner(name, member);
        }
    }

    private void conditions(List<ResultMember> members, List<String> around) {
        for (ResultMember member : members) {
            if (member instanceof ResultIf branch) {
                String test = Syntax.text(branch.getCondition());
                conditions(branch.getThenMembers(), with(around, test.contains("||") ? "(" + test + ")" : test));
                conditions(branch.getElseMembers(), with(around, "!(" + test + ")"));
            } else if (member instanceof ResultFields fields && !around.isEmpty()) {
                fields.getNames()
                        .forEach(name ->
                                remarks.add(new Remark(owner, Kind.CONDITION, name, String.join(" && ", around), "")));
            }
        }
    }

    private static List<String> with(List<String> list, String last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    private void inner(String part, EObject parent) {
        // Most text has no doc comment, and finding that out node by node is slow.
        if (!Syntax.source(parent).text(Syntax.origin(parent).whole()).contains("///")) {
            return;
        }
        parent.eAllContents().forEachRemaining(node -> {
            if (isLeftOutOfModel(node) && !doc(node).isEmpty() && !doc(node).equals(armDoc(node))) {
                add(Kind.INNER, part, heading(node), node);
            }
        });
    }

    private static boolean isLeftOutOfModel(EObject node) {
        return node instanceof Stmt
                || node instanceof MatchArm
                || node instanceof RingSetting
                || node instanceof ResultIf
                || (node instanceof KindDecl kind && (kind.isFamily() || isAmending(kind)))
                || ((node instanceof UnionDecl || node instanceof GroupDecl) && isInWord(node));
    }

    private static boolean isAmending(EObject node) {
        return node instanceof RequestsDecl requests ? requests.isAmend() : isAmending(node.eContainer());
    }

    private static boolean isInWord(EObject node) {
        return node instanceof FieldDecl || (node.eContainer() != null && isInWord(node.eContainer()));
    }

    /** A comment after an arm also follows the arm's one statement. */
    private static String armDoc(EObject node) {
        return node.eContainer() instanceof MatchArm arm ? doc(arm) : "";
    }

    /** What stands before its braces. A union or a group is known by what they hold. */
    private static String heading(EObject node) {
        String text = Syntax.text(node);
        int brace = text.indexOf('{');
        return brace < 0 || node instanceof UnionDecl || node instanceof GroupDecl
                ? text
                : text.substring(0, brace).strip();
    }

    private void add(Kind kind, String name, String text, EObject node) {
        remarks.add(new Remark(owner, kind, name, text, doc(node)));
    }

    private static String doc(EObject node) {
        return Syntax.origin(node).doc();
    }
}
