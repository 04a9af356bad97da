package org.ringsmith.dsl.resolve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.Limits;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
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
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Device;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.resolve.queue.QueueResolver;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.Syntax;

/** Resolves the declarations of one namespace on demand, each once. */
final class DeviceScope implements Scope {
    private final Session session;
    private final Namespace names;
    private final Map<String, Binding> bound = new LinkedHashMap<>();
    private final List<Binding> underWay = new ArrayList<>();
    private final Evaluator evaluator = new Evaluator(this);

    DeviceScope(Session session, Namespace names) {
        this.session = session;
        this.names = names;
    }

    /** The device; for the namespace of a file, the file's shared declarations. */
    Device resolve(WqeFile file) {
        String packageName = file.getPackageName() == null ? "" : Syntax.dotted(file.getPackageName());
        List<DeviceDecl> chain = names.chain();
        Set<String> own = chain.isEmpty()
                ? file.getDeclarations().stream()
                        .map(Declaration::getName)
                        .filter(names.own()::contains)
                        .collect(Collectors.toCollection(LinkedHashSet::new))
                : names.own();
        own.forEach(name -> bind(names.find(name)));
        Queues queues = chain.isEmpty() ? Queues.NONE : QueueResolver.resolve(this);
        List<Object> values = Stream.concat(bound.keySet().stream().filter(name -> !own.contains(name)), own.stream())
                .map(bound::get)
                .filter(Objects::nonNull)
                .<Object>mapMulti(
                        (binding, sink) -> Optional.ofNullable(binding.value).ifPresent(sink))
                .toList();
        return new Device(
                packageName,
                chain.isEmpty() ? "" : chain.getLast().getName(),
                chain.size() < 2 ? "" : chain.get(chain.size() - 2).getName(),
                only(Constant.class, values),
                only(Enumeration.class, values),
                only(ErrorTable.class, values),
                only(Mapping.class, values),
                only(Layout.class, values),
                only(Requests.class, values),
                queues,
                chain.isEmpty() ? Origin.NONE : Syntax.origin(chain.getLast()));
    }

    private static <T> List<T> only(Class<T> type, List<Object> values) {
        return values.stream().filter(type::isInstance).map(type::cast).toList();
    }

    Session session() {
        return session;
    }

    /** The declaration that a name stands for, whatever its kind. */
    Optional<Declaration> declaration(String name) {
        return names.find(name).stream().findFirst();
    }

    Stream<Declaration> allDeclarations() {
        return names.all();
    }

    /** WcStatus and its like, even where a description has taken the name. */
    Enumeration libraryEnumeration(String name) {
        return (Enumeration) Objects.requireNonNull(session.libraryScope.bind(session.library.find(name)).value);
    }

    /** Notes that a name is missing from the model because of a fault that is already reported. */
    void excuse(String name) {
        session.findings.excuse(name);
    }

    void error(CoreCode code, Span span, String message) {
        report(Finding.of(code, span, message));
    }

    Evaluator evaluator() {
        return evaluator;
    }

    @Override
    public List<DeviceDecl> chain() {
        return names.chain();
    }

    @Override
    public List<String> names(Class<? extends Declaration> kind) {
        return names.own().stream()
                .filter(name -> kind.isInstance(names.find(name).getFirst()))
                .toList();
    }

    @Override
    public <T extends Declaration> List<T> declarations(Class<T> kind, String name) {
        return names.find(name).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    @Override
    public boolean isBuiltIn(Span span) {
        return span.file().equals(Descriptions.LIBRARY);
    }

    @Override
    public Optional<Constant> constant(String name, Span use) {
        return lookUp(ConstDecl.class, name, use).map(Constant.class::cast);
    }

    @Override
    public Optional<Enumeration> enumeration(String name, Span use) {
        return lookUp(EnumDecl.class, name, use)
                .map(Enumeration.class::cast)
                .or(() -> errors(name, use).map(ErrorTable::codes));
    }

    @Override
    public Optional<ErrorTable> errors(String name, Span use) {
        return lookUp(ErrorsDecl.class, name, use).map(ErrorTable.class::cast);
    }

    @Override
    public Optional<Mapping> map(String name, Span use) {
        return lookUp(MapDecl.class, name, use).map(Mapping.class::cast);
    }

    @Override
    public Optional<Layout> layout(String name, Span use) {
        return lookUp(LayoutDecl.class, name, use).map(Layout.class::cast);
    }

    @Override
    public Optional<Requests> requests(String name, Span use) {
        return lookUp(RequestsDecl.class, name, use).map(Requests.class::cast);
    }

    @Override
    public Optional<ValueType> type(TypeRef type) {
        return new TypeResolver(this).resolve(type);
    }

    @Override
    public Optional<BigInteger> evaluate(Expression expression) {
        return evaluator.evaluate(expression);
    }

    @Override
    public void use(Span use, Origin declaration) {
        if (!declaration.equals(Origin.NONE)) {
            session.uses.add(new Link(use, declaration.name()));
        }
    }

    @Override
    public void override(Origin later, Origin earlier) {
        session.overrides.add(new Link(later.name(), earlier.name()));
    }

    @Override
    public void report(Finding finding) {
        session.findings.add(finding, () -> Blame.place(finding, names.chain(), underWay));
    }

    @Override
    public void unresolved(String name, Span use, Class<? extends Declaration> kind) {
        unresolved(
                name,
                use,
                Names.noun(kind),
                decl -> kind.isInstance(decl) || (kind == EnumDecl.class && decl instanceof ErrorsDecl),
                List.of());
    }

    /** Reports that the name is neither a declaration that fits nor one of the built-in names. */
    void unresolved(String name, Span use, String what, Predicate<Declaration> fits, List<String> builtIn) {
        Declaration other = declaration(name).orElse(null);
        if (other == null) {
            if (!names.isIncomplete() && !session.findings.isFull()) {
                unresolved(
                        name,
                        use,
                        what,
                        Stream.concat(
                                        builtIn.stream(),
                                        names.all()
                                                .filter(fits)
                                                .map(Declaration::getName)
                                                .limit(Names.MAX_COMPARED))
                                .toList());
            }
        } else if (!fits.test(other)) {
            String message = "'%s' is %s, not %s"
                    .formatted(name, Names.withArticle(Names.noun(other.getClass())), Names.withArticle(what));
            report(Finding.of(CoreCode.TYPE_MISMATCH, use, message)
                    .withRelated(Syntax.origin(other).name(), "declared here"));
        }
    }

    @Override
    public void unresolved(String name, Span use, String what, Collection<String> candidates) {
        if (!session.findings.isExcused(name) && !session.findings.isFull()) {
            report(Names.unknown(name, use, what, session.findings.wantsHints() ? candidates : List.of()));
        }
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
            report(Names.cycle(use, steps.getLast(), steps));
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
            binding.value = build(binding);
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

    private @Nullable Object build(Binding binding) {
        return switch (binding.latest()) {
            case ConstDecl decl ->
                evaluate(decl.getValue())
                        .map(value -> new Constant(decl.getName(), value, Syntax.origin(decl)))
                        .orElse(null);
            case EnumDecl decl -> new EnumResolver(this).resolve(decl);
            case ErrorsDecl decl -> new EnumResolver(this).resolve(decl);
            case MapDecl decl -> new MapResolver(this, decl).resolve();
            case LayoutDecl decl -> withinDepth(binding, new LayoutResolver(this, decl).resolve());
            case RequestsDecl decl ->
                new RequestsResolver(this).resolve(declarations(RequestsDecl.class, decl.getName()));
            default -> null;
        };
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
