package org.ringsmith.server.completion;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.grammar.wqe.AssignStmt;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.BlockStmt;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.MatchStmt;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.syntax.Syntax;

/** Completion inside a queue. */
final class QueueProposals {
    private final Cursor cursor;
    private final Visible visible;
    private final Proposals proposals;
    private final EObject block;
    private final QueueNames names;

    QueueProposals(Cursor cursor, Visible visible, Proposals proposals, EObject block) {
        this.cursor = cursor;
        this.visible = visible;
        this.proposals = proposals;
        this.block = block;
        this.names = new QueueNames(visible, proposals, block, cursor.offset());
    }

    void offer() {
        int size = cursor.lead().size();
        int arrow = cursor.lastIndexOf("->");
        if (cursor.before(1).equals(".")) {
            List<String> path = cursor.pathBefore(size - 1);
            if (!path.isEmpty()) {
                names.offerMembers(path);
            }
        } else if (block instanceof MatchStmt match && arrow < 0) {
            pattern(match);
        } else if (size == arrow + 1) {
            statementStart();
        } else {
            afterKeyword(cursor.lead().get(arrow + 1).text(), size - arrow - 1);
        }
    }

    private void pattern(MatchStmt match) {
        int index = (int) cursor.lead().stream().filter(token -> token.is(",")).count();
        if (index < match.getSubjects().size()) {
            names.typeOf(List.of(Syntax.text(match.getSubjects().get(index)).split("\\.", -1)))
                    .ifPresent(type -> visible.offerValues(type, proposals));
        }
        proposals.keywords(cursor.lead().isEmpty() ? "else" : "_");
    }

    private void statementStart() {
        if (block instanceof QueueDecl) {
            proposals.keywords(
                    "ring", "record", "register", "combining", "callback", "entry", "publish", "action", "let");
            proposals.keywords("blank");
            if (names.clause(QueueDecl::getGives) == null) {
                proposals.keywords("flush");
            }
        } else if (block instanceof RingDecl ring) {
            Stream.of("depth", "slot_size", "max_span", "max_entries", "tail", "head")
                    .filter(name -> ring.getSettings().stream()
                            .noneMatch(setting -> setting.getName().equals(name)))
                    .forEach(name -> proposals.add(name, CompletionItemKind.Property, "ring"));
        } else if (writtenFields().isPresent()) {
            unsetFields(writtenFields().get());
            proposals.keywords("if", "match");
        } else if (names.clause(QueueDecl::getGives) != null
                && EcoreUtil2.getContainerOfType(block, EntryDecl.class) != null) {
            names.results()
                    .forEach(fields -> fields.getNames()
                            .forEach(name ->
                                    proposals.add(name, CompletionItemKind.Field, Syntax.text(fields.getType()))));
            proposals.keywords("ends", "if", "match", "let", "require", "invalid");
        } else {
            proposals.keywords(
                    "write", "if", "match", "for", "let", "require", "copy", "into", "leave", "ignore", "invalid");
        }
    }

    /** The fields that the {@code write} or {@code blank} around the cursor sets. */
    private Optional<List<Field>> writtenFields() {
        WriteStmt write = EcoreUtil2.getContainerOfType(block, WriteStmt.class);
        if (write != null) {
            return Optional.of(names.fieldsUnder(write.getTargets().getFirst().getSegments()));
        }
        BlankDecl blank = EcoreUtil2.getContainerOfType(block, BlankDecl.class);
        if (blank != null && blank.getRegion() != null) {
            return Optional.of(names.fieldsUnder(List.of(blank.getRegion())));
        }
        return blank == null
                ? Optional.empty()
                : names.members(EntryDecl.class).stream().findFirst().map(entry -> visible.fields(entry.getLayout()));
    }

    /** A field goes by its last name if no other has it. */
    private void unsetFields(List<Field> fields) {
        Set<String> assigned = new HashSet<>();
        for (EObject outer = block; outer != null && !(outer instanceof WriteStmt); outer = outer.eContainer()) {
            if (outer instanceof BlockStmt body) {
                EcoreUtil2.typeSelect(body.getStatements(), AssignStmt.class).stream()
                        .flatMap(assignment -> assignment.getTargets().stream())
                        .filter(target -> !Syntax.contains(Syntax.span(target), cursor.span()))
                        .forEach(target -> assigned.add(Syntax.dotted(target)));
            }
        }
        Map<String, Long> counts = fields.stream().collect(Collectors.groupingBy(Field::name, Collectors.counting()));
        for (Field field : fields) {
            String name = counts.getOrDefault(field.name(), 0L) == 1 ? field.name() : field.path();
            if (field.fixed() == null && !assigned.contains(name) && !assigned.contains(field.path())) {
                proposals.field(name, field);
            }
        }
    }

    /** The statement has {@code words} tokens so far, and starts with the given one. */
    private void afterKeyword(String first, int words) {
        String last = cursor.before(1);
        if (block instanceof QueueDecl && last.equals(":") && cursor.lastIndexOf("?") < 0) {
            if (first.equals("action")) {
                proposals.words(CompletionItemKind.TypeParameter, "built in", "bool", "u32", "u64");
                visible.offerEnums(proposals);
            } else {
                visible.offerLayouts(proposals);
            }
        } else if (first.equals("write") || last.equals("to")) {
            if (EcoreUtil2.getContainerOfType(block, EntryDecl.class) != null) {
                visible.offerLayouts(proposals);
            } else {
                proposals.nodes(names.members(RegionDecl.class), CompletionItemKind.Variable, "region");
            }
        } else if (words == 1) {
            secondWord(first);
        } else if (first.equals("ends") && last.equals(")")) {
            proposals.keywords("through", "at", "oldest", "tagged");
        } else if (first.equals("for") && words == 2) {
            proposals.keywords("in");
        } else if (first.equals("entry") && words == 4) {
            proposals.keywords("when");
        } else {
            expression();
        }
    }

    private void secondWord(String first) {
        switch (first) {
            case "into" -> names.rings().forEach(ring -> proposals.add(ring, CompletionItemKind.Variable, "ring"));
            case "ends" ->
                proposals.nodes(
                        visible.all(QueueDecl.class).stream()
                                .filter(queue -> queue.getTakes() != null)
                                .toList(),
                        CompletionItemKind.Class,
                        "queue");
            case "blank" ->
                proposals.nodes(
                        names.members(RegionDecl.class).stream()
                                .filter(region -> region.getKind().equals("record"))
                                .toList(),
                        CompletionItemKind.Variable,
                        "record");
            case "flush" -> proposals.nodes(visible.all(ErrorsDecl.class), CompletionItemKind.Enum, "errors");
            case "leave" -> proposals.keywords("rest");
            case "combining" -> proposals.keywords("register");
            case "if", "match", "require", "copy", "ignore" -> expression();
            default -> {}
        }
    }

    /** The values of the type that is assigned or compared come first. */
    private void expression() {
        String last = cursor.before(1);
        boolean compares = last.equals("==") || last.equals("!=");
        List<String> other = cursor.pathBefore(compares ? cursor.lead().size() - 1 : cursor.lastIndexOf("="));
        Optional<String> type = compares || other.isEmpty()
                ? Optional.empty()
                : writtenFields().orElse(List.of()).stream()
                        .filter(field -> field.name().equals(other.getLast()))
                        .findFirst()
                        .map(QueueNames::typeOf);
        type.or(() -> names.typeOf(other)).ifPresent(name -> visible.offerValues(name, proposals));
        names.offerAll();
    }
}
