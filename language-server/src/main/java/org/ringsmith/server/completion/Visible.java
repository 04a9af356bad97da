package org.ringsmith.server.completion;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.EnumMemberDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorRow;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.server.feature.Models;

/** The declarations that can be named from one place: the library's, the shared ones, and those of a device's generations. */
final class Visible {
    private final List<DeviceDecl> devices = new ArrayList<>();
    /** The declaration in force, then its amendments. */
    private final Map<String, List<Declaration>> byName = new LinkedHashMap<>();

    private final Models models;

    Visible(Cursor cursor, EObject block) {
        this.models = new Models(cursor.analysis(), cursor.span());
        List<WqeFile> files = cursor.analysis().files().values().stream()
                .sorted(Comparator.comparing(file -> !file.equals(Descriptions.library())))
                .map(ParsedFile::tree)
                .toList();
        files.forEach(file -> devices.addAll(file.getDevices()));
        files.forEach(file -> file.getDeclarations().forEach(this::declare));
        List<DeviceDecl> chain = new ArrayList<>();
        DeviceDecl device = EcoreUtil2.getContainerOfType(block, DeviceDecl.class);
        while (device != null && !chain.contains(device)) {
            chain.addFirst(device);
            String base = device.getBase();
            device = devices.stream()
                    .filter(other -> other.getName().equals(base))
                    .findFirst()
                    .orElse(null);
        }
        chain.forEach(generation -> generation.getDeclarations().forEach(this::declare));
    }

    private void declare(Declaration declaration) {
        List<Declaration> parts = byName.computeIfAbsent(name(declaration), name -> new ArrayList<>());
        if (!feature(declaration, "amend").orElse(false).equals(true)) {
            parts.clear();
        }
        parts.add(declaration);
    }

    /** Empty if it has none. */
    static String name(EObject node) {
        return feature(node, "name").orElse("").toString();
    }

    private static Optional<Object> feature(EObject node, String name) {
        EStructuralFeature feature = node.eClass().getEStructuralFeature(name);
        return feature == null ? Optional.empty() : Optional.ofNullable(node.eGet(feature));
    }

    List<DeviceDecl> devices() {
        return devices;
    }

    /** The nearest first. */
    <T extends Declaration> List<T> all(Class<T> kind) {
        return byName.values().stream()
                .map(List::getFirst)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList()
                .reversed();
    }

    List<Declaration> parts(@Nullable String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** The nodes of a kind anywhere inside a declaration and its amendments. */
    <T extends EObject> List<T> inside(@Nullable String name, Class<T> kind) {
        return parts(name).stream()
                .flatMap(part -> EcoreUtil2.getAllContentsOfType(part, kind).stream())
                .toList();
    }

    Models models() {
        return models;
    }

    List<Field> fields(@Nullable String layoutName) {
        return models.layouts()
                .filter(layout -> layout.name().equals(layoutName))
                .findFirst()
                .map(Layout::fields)
                .orElse(List.of());
    }

    /** Offers the values of an enum, a flag set, an error table, a tree of requests or {@code bool}. */
    void offerValues(@Nullable String typeName, Proposals proposals) {
        if (typeName == null) {
            return;
        }
        proposals.nodes(inside(typeName, EnumMemberDecl.class), CompletionItemKind.EnumMember, typeName);
        proposals.nodes(inside(typeName, ErrorRow.class), CompletionItemKind.EnumMember, typeName);
        proposals.nodes(inside(typeName, KindDecl.class), CompletionItemKind.EnumMember, typeName);
        if (typeName.equals("bool")) {
            proposals.keywords("true", "false");
        }
    }

    void offerEnums(Proposals proposals) {
        proposals.nodes(all(EnumDecl.class), CompletionItemKind.Enum, "enum");
        proposals.nodes(all(ErrorsDecl.class), CompletionItemKind.Enum, "errors");
    }

    void offerLayouts(Proposals proposals) {
        proposals.nodes(all(LayoutDecl.class), CompletionItemKind.Struct, "layout");
    }

    void offerConstants(Proposals proposals) {
        proposals.nodes(all(ConstDecl.class), CompletionItemKind.Constant, "const");
    }
}
