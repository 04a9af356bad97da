package org.ringsmith.dsl.syntax;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/** Where the nodes of a syntax tree stand in their file. */
public final class Syntax {
    private Syntax() {}

    public static SourceText source(EObject node) {
        return ParsedFile.of(node).source();
    }

    public static Span span(EObject node) {
        return span(source(node), NodeModelUtils.findActualNodeFor(node));
    }

    /** The span of one feature of the node, such as {@code "name"}; the whole node's if it is absent. */
    public static Span span(EObject node, String feature) {
        return span(node, feature, 0);
    }

    /** The span of one element of a list, such as a segment of a path. */
    public static Span span(EObject node, String feature, int index) {
        List<INode> found =
                NodeModelUtils.findNodesForFeature(node, node.eClass().getEStructuralFeature(feature));
        return index < found.size() ? span(source(node), found.get(index)) : span(node);
    }

    /** Likewise, kept for the next generation that inherits the node. With no feature, the whole node's. */
    public static Span keptSpan(EObject node, String feature, int index) {
        return ParsedFile.of(node).span(node, feature, index);
    }

    /** The name, extent and doc comment of a declaration. One without a name has its first word instead. */
    public static Origin origin(EObject node) {
        return ParsedFile.of(node).origin(node);
    }

    /** The node as written, on one line and without comments. */
    public static String text(EObject node) {
        return NodeModelUtils.getTokenText(NodeModelUtils.findActualNodeFor(node));
    }

    public static String dotted(Path path) {
        return String.join(".", path.getSegments());
    }

    public static boolean contains(Span outer, Span inner) {
        return outer.file().equals(inner.file())
                && outer.offset() <= inner.offset()
                && inner.offset() + inner.length() <= outer.offset() + outer.length();
    }

    private static Span span(SourceText source, INode node) {
        // Closing braces that the file lacks stand past its end.
        int end = Math.min(node.getTotalEndOffset(), source.text().length());
        int offset = Math.min(node.getOffset(), end);
        return source.span(offset, end - offset);
    }
}
