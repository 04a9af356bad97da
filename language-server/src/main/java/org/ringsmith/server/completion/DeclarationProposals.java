package org.ringsmith.server.completion;

import java.util.Objects;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.xtext.EcoreUtil2;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.ResultDecl;
import org.ringsmith.dsl.grammar.wqe.WqeFile;

/** Completion outside layouts and queues. */
final class DeclarationProposals {
    private final Cursor cursor;
    private final Visible visible;
    private final Proposals proposals;

    DeclarationProposals(Cursor cursor, Visible visible, Proposals proposals) {
        this.cursor = cursor;
        this.visible = visible;
        this.proposals = proposals;
    }

    void offer(EObject block) {
        if (cursor.before(1).equals(".")) {
            visible.offerValues(cursor.before(2), proposals);
        } else if (cursor.before(1).equals(":")) {
            valueTypes();
        } else if (followsMarkableValue(block)) {
            proposals.keywords("since");
        } else if (block instanceof WqeFile || block instanceof DeviceDecl) {
            heading(block instanceof DeviceDecl);
        } else if (block instanceof MapDecl map) {
            mapRow(map);
        } else if (block instanceof ErrorsDecl errors && cursor.before(1).equals("->")) {
            visible.offerValues(Objects.requireNonNullElse(errors.getStatusType(), "WcStatus"), proposals);
        } else if (cursor.lead().isEmpty()) {
            memberKeywords(block);
        } else if (cursor.lastIndexOf("=") >= 0 || cursor.firstWord().equals("require")) {
            if (block instanceof ContextDecl context) {
                proposals.nodes(
                        visible.inside(context.getName(), ParameterDecl.class),
                        CompletionItemKind.Property,
                        context.getName());
            }
            visible.offerConstants(proposals);
        }
    }

    /** Whether the cursor is after the type or the default of a context value or an operand. */
    private boolean followsMarkableValue(EObject block) {
        boolean isValue = block instanceof ContextDecl
                && cursor.lead().size() > 2
                && cursor.lead().get(1).is(":");
        boolean inRequests = EcoreUtil2.getContainerOfType(block, RequestsDecl.class) != null
                || cursor.firstWord().equals("requests");
        int start = Math.max(cursor.lastIndexOf("("), cursor.lastIndexOf(","));
        boolean isOperand = inRequests && start > cursor.lastIndexOf(")") && cursor.lastIndexOf(":") > start;
        if (!(isValue || isOperand) || cursor.lastIndexOf("since") > cursor.lastIndexOf(":")) {
            return false;
        }
        Token last = cursor.lead().getLast();
        return last.isWord() || last.kind() == Token.Kind.NUMBER || last.is("]") || last.is(")");
    }

    private void memberKeywords(EObject block) {
        if (block instanceof ErrorsDecl) {
            proposals.keywords("else");
        } else if (block instanceof ContextDecl) {
            proposals.keywords("require", "let");
        } else if (EcoreUtil2.getContainerOfType(block, ResultDecl.class) != null) {
            proposals.keywords("optional", "if");
        }
    }

    private void valueTypes() {
        proposals.words(CompletionItemKind.TypeParameter, "built in", "bool", "u8", "u16", "u32", "u64");
        visible.offerEnums(proposals);
        if (cursor.firstWord().equals("map")) {
            proposals.nodes(visible.all(RequestsDecl.class), CompletionItemKind.Interface, "requests");
        } else {
            proposals.words(CompletionItemKind.TypeParameter, "built in", "Payload", "Buffers");
        }
    }

    private void heading(boolean inDevice) {
        if (cursor.lead().isEmpty()) {
            if (!inDevice) {
                proposals.keywords("device", "import", "package");
            }
            proposals.keywords("layout", "enum", "flags", "errors", "map", "const", "requests", "result", "context");
            if (inDevice) {
                proposals.keywords("queue", "amend");
            }
            proposals.keywords("allow");
            return;
        }
        boolean amends = cursor.firstWord().equals("amend");
        int words = cursor.lead().size() - (amends ? 1 : 0);
        if (words == 0) {
            proposals.keywords("queue", "context", "requests", "result");
        } else if (words == 1) {
            if (amends) {
                named(cursor.before(1));
            }
        } else if (words == 2) {
            afterName(cursor.before(2));
        } else {
            afterClause();
        }
    }

    private void afterName(String keyword) {
        switch (keyword) {
            case "device" -> proposals.keywords("extends");
            case "layout" -> proposals.keywords("size");
            case "context" -> proposals.keywords("key");
            case "queue" -> proposals.keywords("of");
            default -> {}
        }
    }

    private void afterClause() {
        switch (cursor.before(1)) {
            case "extends" ->
                proposals.nodes(
                        visible.devices().stream()
                                .filter(device -> !device.getName().equals(cursor.before(2)))
                                .toList(),
                        CompletionItemKind.Module,
                        "device");
            case "of" -> named("context");
            case "takes" -> named("requests");
            case "gives" -> named("result");
            case "->" -> valueTypes();
            default -> {
                if (cursor.before(2).equals("of")) {
                    proposals.keywords("takes", "gives");
                } else if (cursor.firstWord().equals("const")
                        || cursor.before(1).equals("size")) {
                    visible.offerConstants(proposals);
                }
            }
        }
    }

    private void named(String keyword) {
        Class<? extends Declaration> kind = switch (keyword) {
            case "queue" -> QueueDecl.class;
            case "context" -> ContextDecl.class;
            case "requests" -> RequestsDecl.class;
            default -> ResultDecl.class;
        };
        proposals.nodes(visible.all(kind), CompletionItemKind.Class, keyword);
    }

    private void mapRow(MapDecl map) {
        if (cursor.lastIndexOf("->") >= 0) {
            visible.offerValues(map.getResultType().getName(), proposals);
            proposals.keywords("invalid");
            return;
        }
        int key = (int) cursor.lead().stream().filter(token -> token.is(",")).count();
        if (key < map.getParameters().size()) {
            visible.offerValues(map.getParameters().get(key).getType().getName(), proposals);
            proposals.keywords(cursor.lead().isEmpty() ? "else" : "_");
        }
    }
}
