package org.ringsmith.dsl.resolve.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** Which declaration each name stands for: a device's, else a shared one, else the verbs library's. */
public final class Namespace {
    private final Session session;
    private final @Nullable Namespace outer;
    private final List<DeviceDecl> chain;
    private final Map<String, List<Declaration>> entries = new LinkedHashMap<>();
    private boolean incomplete;

    private Namespace(Session session, @Nullable Namespace outer, List<DeviceDecl> chain) {
        this.session = session;
        this.outer = outer;
        this.chain = chain;
    }

    static Namespace ofLibrary(Session session, ParsedFile library) {
        Namespace names = new Namespace(session, null, List.of());
        library.tree().getDeclarations().forEach(decl -> names.entries.put(decl.getName(), List.of(decl)));
        return names;
    }

    public static Namespace ofFile(Session session, Unit unit) {
        Namespace names = new Namespace(session, session.library, List.of());
        List<Declaration> shared = new ArrayList<>();
        for (Unit visible : unit.closure()) {
            names.incomplete |= visible.isIncomplete();
            for (Declaration decl : visible.file().tree().getDeclarations()) {
                if (decl instanceof QueueDecl || isAmendment(decl)) {
                    String what = isAmendment(decl) ? "'amend'" : "a queue";
                    session.findings.add(Finding.of(
                            CoreCode.MISPLACED, Syntax.origin(decl).name(), what + " belongs inside a device"));
                } else {
                    shared.add(decl);
                }
            }
        }
        names.declare(shared);
        return names;
    }

    public Namespace withDevice(List<DeviceDecl> generations) {
        Namespace names = new Namespace(session, this, generations);
        names.incomplete = incomplete || generations.getFirst().getBase() != null;
        generations.forEach(device -> names.declare(device.getDeclarations()));
        return names;
    }

    public List<DeviceDecl> chain() {
        return chain;
    }

    /** Whether an import or a base device is missing, which may be why a name is unknown. */
    boolean isIncomplete() {
        return incomplete;
    }

    /** The declaration in force, then its amendments; empty if the name is unknown. */
    List<Declaration> find(String name) {
        List<Declaration> found = entries.get(name);
        return found != null ? found : outer == null ? List.of() : outer.find(name);
    }

    /** The names of this level alone. */
    public Set<String> own() {
        return entries.keySet();
    }

    /** Every declaration in force, the nearest first. */
    Stream<Declaration> all() {
        Stream<Declaration> own = entries.values().stream().map(List::getFirst);
        return outer == null
                ? own
                : Stream.concat(own, outer.all().filter(decl -> !entries.containsKey(decl.getName())));
    }

    Stream<Candidate> candidates(Predicate<Declaration> fits) {
        return all().filter(fits)
                .map(decl -> new Candidate(decl.getName(), Syntax.origin(decl), decl instanceof MapDecl));
    }

    private void declare(List<Declaration> declarations) {
        Map<String, Declaration> seen = new HashMap<>();
        for (Declaration decl : declarations) {
            Declaration twin = seen.putIfAbsent(decl.getName(), decl);
            List<Declaration> earlier = find(decl.getName());
            boolean sameKind = !earlier.isEmpty() && earlier.getFirst().eClass().equals(decl.eClass());
            if (twin != null) {
                session.findings.add(NameFindings.duplicate(decl.getName(), Syntax.origin(decl), Syntax.origin(twin)));
                continue;
            }
            if (!isAmendment(decl)) {
                entries.put(decl.getName(), List.of(decl));
            } else if (sameKind) {
                entries.put(
                        decl.getName(),
                        Stream.concat(earlier.stream(), Stream.of(decl)).toList());
            } else {
                Predicate<Declaration> alike = other -> other.eClass().equals(decl.eClass());
                String what = "earlier " + NameFindings.noun(decl.getClass());
                session.inquiry.offer(decl.getName(), what, candidates(alike));
                if (!incomplete) {
                    List<String> known =
                            all().filter(alike).map(Declaration::getName).toList();
                    session.findings.add(NameFindings.unknown(
                            decl.getName(), Syntax.origin(decl).name(), what, known));
                }
            }
            if (sameKind) {
                session.overrides.add(new Link(
                        Syntax.origin(decl).name(),
                        Syntax.origin(earlier.getLast()).name()));
            }
        }
    }

    private static boolean isAmendment(Declaration decl) {
        EStructuralFeature amend = decl.eClass().getEStructuralFeature("amend");
        return amend != null && Boolean.TRUE.equals(decl.eGet(amend));
    }
}
