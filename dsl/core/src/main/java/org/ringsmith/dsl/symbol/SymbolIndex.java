package org.ringsmith.dsl.symbol;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BitFieldDecl;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.CounterDecl;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.EnumMemberDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorRow;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.FieldDecl;
import org.ringsmith.dsl.grammar.wqe.ForStmt;
import org.ringsmith.dsl.grammar.wqe.GroupDecl;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.ParameterDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.ResultDecl;
import org.ringsmith.dsl.grammar.wqe.ResultFields;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.grammar.wqe.SplitDecl;
import org.ringsmith.dsl.grammar.wqe.UnionDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** The declarations of some files and the uses of their names. */
public final class SymbolIndex {
    private final List<ParsedFile> files;
    private final List<Link> uses;
    private final List<Link> overrides;
    private @Nullable List<Symbol> declarations;

    public SymbolIndex(Collection<ParsedFile> files, Collection<Link> uses, Collection<Link> overrides) {
        this.files = List.copyOf(files);
        this.uses = List.copyOf(uses);
        this.overrides = List.copyOf(overrides);
    }

    /** The declarations of one file, each before those within it. */
    public static List<Symbol> declarationsOf(ParsedFile file) {
        List<Symbol> symbols = new ArrayList<>();
        collect(file.tree(), null, symbols);
        return symbols;
    }

    public synchronized List<Symbol> declarations() {
        if (declarations == null) {
            declarations = files.stream()
                    .flatMap(file -> declarationsOf(file).stream())
                    .toList();
        }
        return declarations;
    }

    /** A use has several links if generations bind it differently. Each part of a dotted path has its own. */
    public List<Link> uses() {
        return uses;
    }

    /** From a declaration that replaces or amends another, to that other. */
    public List<Link> overrides() {
        return overrides;
    }

    private static void collect(EObject node, @Nullable Symbol parent, List<Symbol> symbols) {
        if (node instanceof ResultFields fields) {
            Origin origin = Syntax.origin(fields);
            for (int i = 0; i < fields.getNames().size(); i++) {
                Origin own = new Origin(Syntax.span(fields, "names", i), origin.whole(), origin.doc());
                symbols.add(new Symbol(fields.getNames().get(i), Symbol.Kind.RESULT_FIELD, own, parent));
            }
            return;
        }
        Symbol enclosing = parent;
        Symbol.Kind kind = kindOf(node);
        if (kind != null && node.eGet(node.eClass().getEStructuralFeature("name")) instanceof String name) {
            enclosing = new Symbol(name, kind, Syntax.origin(node), parent);
            symbols.add(enclosing);
        }
        if (node instanceof ForStmt loop && loop.getIndex() != null) {
            Origin own =
                    new Origin(Syntax.span(loop, "index"), Syntax.origin(loop).whole(), "");
            symbols.add(new Symbol(loop.getIndex(), Symbol.Kind.VARIABLE, own, parent));
        }
        for (EObject child : node.eContents()) {
            if (!(child instanceof Expression)) {
                collect(child, enclosing, symbols);
            }
        }
    }

    private static Symbol.@Nullable Kind kindOf(EObject node) {
        return switch (node) {
            case BitFieldDecl field -> Symbol.Kind.FIELD;
            case FieldDecl field -> field.isWord() ? Symbol.Kind.WORD : Symbol.Kind.FIELD;
            case DeviceDecl device -> Symbol.Kind.DEVICE;
            case ConstDecl constant -> Symbol.Kind.CONSTANT;
            case EnumDecl codes -> codes.isFlags() ? Symbol.Kind.FLAGS : Symbol.Kind.ENUM;
            case ErrorsDecl errors -> Symbol.Kind.ERRORS;
            case EnumMemberDecl member -> Symbol.Kind.ENUM_MEMBER;
            case ErrorRow row -> Symbol.Kind.ENUM_MEMBER;
            case MapDecl map -> Symbol.Kind.MAP;
            case ParameterDecl parameter -> Symbol.Kind.PARAMETER;
            case LayoutDecl layout -> Symbol.Kind.LAYOUT;
            case UnionDecl union -> Symbol.Kind.UNION;
            case GroupDecl group -> Symbol.Kind.GROUP;
            case SplitDecl split -> Symbol.Kind.SPLIT;
            case RequestsDecl requests -> Symbol.Kind.REQUESTS;
            case KindDecl kind -> Symbol.Kind.REQUEST_KIND;
            case ResultDecl result -> Symbol.Kind.RESULT;
            case ContextDecl context -> Symbol.Kind.CONTEXT;
            case QueueDecl queue -> Symbol.Kind.QUEUE;
            case RingDecl ring -> Symbol.Kind.RING;
            case RegionDecl region -> Symbol.Kind.REGION;
            case ActionDecl action -> Symbol.Kind.ACTION;
            case LetStmt let -> Symbol.Kind.VARIABLE;
            case ForStmt loop -> Symbol.Kind.VARIABLE;
            case CounterDecl counter -> Symbol.Kind.VARIABLE;
            case ExtensionDecl extension -> Symbol.Kind.VARIABLE;
            case EntryDecl entry -> Symbol.Kind.VARIABLE;
            default -> null;
        };
    }
}
