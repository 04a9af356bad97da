package org.ringsmith.dsl.resolve.scope;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.MapDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.TypeRef;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.Syntax;

/**
 * What names mean in one device. A declaration is resolved when it is first asked for, and once.
 *
 * <p>A look-up takes the span of the name's use. If it succeeds it records that use; if not it is silent, and the
 * caller may try another kind before it calls {@link #unresolved}.
 */
public final class Scope {
    private final Session session;
    private final Namespace names;
    private final Map<String, Binding> bound = new LinkedHashMap<>();
    private final List<Binding> underWay = new ArrayList<>();
    private final ConstantFolder folder = new ConstantFolder(this);

    public Scope(Session session, Namespace names) {
        this.session = session;
        this.names = names;
    }

    /** Resolves a declaration, even if nothing uses it. */
    public void resolve(String name) {
        bind(names.find(name));
    }

    /** What has been resolved so far, with these names last. */
    public List<Object> resolved(Set<String> last) {
        return Stream.concat(bound.keySet().stream().filter(name -> !last.contains(name)), last.stream())
                .map(bound::get)
                .filter(Objects::nonNull)
                .<Object>mapMulti(
                        (binding, sink) -> Optional.ofNullable(binding.value).ifPresent(sink))
                .toList();
    }

    public Session session() {
        return session;
    }

    /** The declaration that a name stands for, whatever its kind. */
    public Optional<Declaration> declaration(String name) {
        return names.find(name).stream().findFirst();
    }

    Stream<Declaration> allDeclarations() {
        return names.all();
    }

    /** WcStatus and its like, even where a description has taken the name. */
    public Enumeration libraryEnumeration(String name) {
        return (Enumeration) Objects.requireNonNull(session.libraryScope.bind(session.library.find(name)).value);
    }

    /** Notes that a name is missing from the model because of a fault that is already reported. */
    public void excuse(String name) {
        session.findings.excuse(name);
    }

    public void error(CoreCode code, Span span, String message) {
        report(Finding.of(code, span, message));
    }

    public ConstantFolder folder() {
        return folder;
    }

    /** The device and those that it extends, the oldest first. */
    public List<DeviceDecl> chain() {
        return names.chain();
    }

    /** The names of this kind that the device declares, amends or inherits, in the order of first declaration. */
    public List<String> names(Class<? extends Declaration> kind) {
        return names.own().stream()
                .filter(name -> kind.isInstance(names.find(name).getFirst()))
                .toList();
    }

    /** The declaration in force, be it shared or built in, then its amendments; empty if there is none of this kind. */
    public <T extends Declaration> List<T> declarations(Class<T> kind, String name) {
        return names.find(name).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** Whether the span lies in the verbs library. */
    public boolean isBuiltIn(Span span) {
        return span.file().equals(session.libraryName);
    }

    public Optional<Constant> constant(String name, Span use) {
        return lookUp(ConstDecl.class, name, use).map(Constant.class::cast);
    }

    /** An enum, a flag set or the codes of an error table. */
    public Optional<Enumeration> enumeration(String name, Span use) {
        return lookUp(EnumDecl.class, name, use)
                .map(Enumeration.class::cast)
                .or(() -> errors(name, use).map(ErrorTable::codes));
    }

    public Optional<ErrorTable> errors(String name, Span use) {
        return lookUp(ErrorsDecl.class, name, use).map(ErrorTable.class::cast);
    }

    public Optional<Mapping> map(String name, Span use) {
        return lookUp(MapDecl.class, name, use).map(Mapping.class::cast);
    }

    public Optional<Layout> layout(String name, Span use) {
        return lookUp(LayoutDecl.class, name, use).map(Layout.class::cast);
    }

    public Optional<Requests> requests(String name, Span use) {
        return lookUp(RequestsDecl.class, name, use).map(Requests.class::cast);
    }

    /** The type of a value; empty once its fault is reported. */
    public Optional<ValueType> type(TypeRef type) {
        return new TypeResolver(this).resolve(type);
    }

    /** The value of a literal or a constant expression; empty once its fault is reported. */
    public Optional<BigInteger> evaluate(Expression expression) {
        return folder.evaluate(expression);
    }

    /** Records that a name stands for a declaration. Declarations themselves are found in the syntax tree. */
    public void use(Span use, Origin declaration) {
        if (!declaration.equals(Origin.NONE)) {
            session.uses.add(new Link(use, declaration.name()));
        }
    }

    /** Records that a member replaces an inherited one, so that a rename takes both. */
    public void override(Origin later, Origin earlier) {
        session.overrides.add(new Link(later.name(), earlier.name()));
    }

    /** Takes a finding. Repeats from later generations are dropped, and {@code allow} is applied. */
    public void report(Finding finding) {
        session.findings.add(finding, () -> Blame.place(finding, names.chain(), underWay));
    }

    /** Reports that no declaration of this kind has the name, unless that follows from a fault already reported. */
    public void unresolved(String name, Span use, Class<? extends Declaration> kind) {
        unresolved(
                name,
                use,
                NameFindings.noun(kind),
                decl -> kind.isInstance(decl) || (kind == EnumDecl.class && decl instanceof ErrorsDecl),
                List.of());
    }

    /** Reports that the name is neither a declaration that fits nor one of the built-in names. */
    public void unresolved(String name, Span use, String what, Predicate<Declaration> fits, List<String> builtIn) {
        Declaration other = declaration(name).orElse(null);
        if (other == null) {
            Stream<Candidate> candidates = Stream.concat(Candidate.builtIn(builtIn), candidates(fits));
            if (!names.isIncomplete() || inquiry().concerns(name)) {
                unresolved(name, use, what, candidates);
            }
        } else if (!fits.test(other)) {
            String message = "'%s' is %s, not %s"
                    .formatted(
                            name,
                            NameFindings.withArticle(NameFindings.noun(other.getClass())),
                            NameFindings.withArticle(what));
            report(Finding.of(CoreCode.TYPE_MISMATCH, use, message)
                    .withRelated(Syntax.origin(other).name(), "declared here"));
        }
    }

    /**
     * Reports an unknown name, offering the nearest candidate.
     *
     * @param what as in {@code field of 'Header'}
     */
    public void unresolved(String name, Span use, String what, Stream<Candidate> candidates) {
        if (inquiry().concerns(name)) {
            inquiry().offer(name, what, candidates);
        } else if (!session.findings.isExcused(name) && !session.findings.isFull()) {
            List<String> compared = candidates
                    .limit(session.findings.wantsHints() ? NameFindings.MAX_COMPARED : 0)
                    .map(Candidate::name)
                    .toList();
            report(VerbsAddition.bringing(name, compared)
                    .map(addition -> addition.missing(amendedSend(use)))
                    .orElseGet(() -> NameFindings.unknown(name, use, what, compared)));
        }
    }

    /** The file's amendment of {@code Send}, so that all uses of what it lacks make one finding; or else the use. */
    private Span amendedSend(Span use) {
        return declarations(RequestsDecl.class, "Send").stream()
                .map(decl -> Syntax.origin(decl).name())
                .filter(span -> span.file().equals(use.file()))
                .reduce(use, (earlier, later) -> later);
    }

    /** The declarations in force that fit, the nearest first. One that waits for this look-up would close a cycle. */
    public Stream<Candidate> candidates(Predicate<Declaration> fits) {
        return names.candidates(
                fits.and(decl -> underWay.stream().noneMatch(open -> open.declarations.contains(decl))));
    }

    /** Takes what a place would accept beyond the names that "did you mean" chooses from. */
    public Inquiry inquiry() {
        return session.inquiry;
    }

    private Optional<Object> lookUp(Class<? extends Declaration> kind, String name, Span use) {
        if (isBuiltIn(use) && names != session.library) {
            return session.libraryScope.lookUp(kind, name, use);
        }
        Binding target = target(kind, name, use);
        if (!underWay.isEmpty()) {
            underWay.getLast().dependencies.add(new Binding.Dependency(kind, name, use, target));
        }
        if (target == null) {
            return Optional.empty();
        }
        use(use, Syntax.origin(target.declarations.getFirst()));
        if (!target.finished) {
            List<String> steps = underWay.subList(underWay.indexOf(target), underWay.size()).stream()
                    .map(step -> step.latest().getName())
                    .toList();
            report(NameFindings.cycle(use, steps.getLast(), steps));
        }
        return Optional.ofNullable(target.value);
    }

    private @Nullable Binding target(Class<? extends Declaration> kind, String name, Span use) {
        List<Declaration> declarations = names.find(name);
        if (declarations.isEmpty() || !kind.isInstance(declarations.getFirst())) {
            return null;
        }
        if (underWay.size() >= Limits.REFERENCE_DEPTH && !bound.containsKey(name)) {
            error(CoreCode.LIMIT, use, "declarations are nested deeper than the limit of " + Limits.REFERENCE_DEPTH);
            return null;
        }
        return bind(declarations);
    }

    private Binding bind(List<Declaration> declarations) {
        Declaration latest = declarations.getLast();
        if (names != session.library && session.library.find(latest.getName()).equals(declarations)) {
            return session.libraryScope.bind(declarations);
        }
        Binding binding = bound.get(latest.getName());
        if (binding != null) {
            return binding;
        }
        binding = new Binding(declarations);
        bound.put(latest.getName(), binding);
        underWay.add(binding);
        List<Binding> earlier = session.bindings.computeIfAbsent(latest, key -> new ArrayList<>());
        // The first is how its own device sees it; the last is most likely how the parent generation does.
        Optional<Binding> same = earlier.isEmpty()
                ? Optional.empty()
                : Stream.of(earlier.getLast(), earlier.getFirst())
                        .filter(old -> stillHolds(old, declarations))
                        .findFirst();
        if (same.isPresent()) {
            binding = same.get();
            bound.put(latest.getName(), binding);
        } else {
            Object value = session.builder.apply(this, latest);
            binding.value = value instanceof Layout layout ? withinDepth(binding, layout) : value;
            binding.finished = true;
            earlier.add(binding);
        }
        underWay.removeLast();
        return binding;
    }

    private boolean stillHolds(Binding old, List<Declaration> declarations) {
        return old.declarations.equals(declarations)
                && old.dependencies.stream()
                        .allMatch(used -> target(used.kind(), used.name(), used.use()) == used.target());
    }

    private @Nullable Layout withinDepth(Binding binding, Layout layout) {
        int depth = 1
                + binding.dependencies.stream()
                        .mapToInt(used -> used.target() == null ? 0 : used.target().depth)
                        .max()
                        .orElse(0);
        if (depth > Limits.REFERENCE_DEPTH) {
            error(
                    CoreCode.LIMIT,
                    layout.origin().name(),
                    "layouts are nested deeper than the limit of " + Limits.REFERENCE_DEPTH);
            return null;
        }
        binding.depth = depth;
        return layout;
    }
}
