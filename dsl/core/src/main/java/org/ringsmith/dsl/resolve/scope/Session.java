package org.ringsmith.dsl.resolve.scope;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.DeviceDecl;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.syntax.ParsedFile;

/** What all the scopes of one resolution share. */
public final class Session {
    public final FindingSink findings;
    public final Inquiry inquiry;
    public final Set<Link> uses = new LinkedHashSet<>();
    public final Set<Link> overrides = new LinkedHashSet<>();
    final String libraryName;
    final Namespace library;
    final Scope libraryScope;
    public final Budget declarations = new Budget(Limits.DECLARATIONS);
    public final Budget fields = new Budget(Limits.FIELDS);
    public final Budget mapSteps = new Budget(Limits.MAP_STEPS);

    /** Gives a declaration its meaning, or null. It asks the scope in turn for the names that it meets. */
    final BiFunction<Scope, Declaration, @Nullable Object> builder;
    /** The ways in which each declaration has been resolved so far, the newest last. */
    final Map<Declaration, List<Binding>> bindings = new HashMap<>();
    /** Layouts whose size is in doubt, so that it proves nothing about the layouts that hold them. */
    public final Set<Layout> doubtful = Collections.newSetFromMap(new IdentityHashMap<>());
    /** Each device's base, or nothing; bound in the file of the device. */
    public final Map<DeviceDecl, DeviceDecl> bases = new HashMap<>();

    private final IdentityHashMap<Enumeration, Map<String, Enumeration.Member>> members = new IdentityHashMap<>();
    private final IdentityHashMap<Enumeration, Optional<Enumeration.Member>> widest = new IdentityHashMap<>();

    public Session(
            ParsedFile libraryFile,
            List<Unit> units,
            BiFunction<Scope, Declaration, @Nullable Object> builder,
            Inquiry inquiry) {
        this.inquiry = inquiry;
        this.builder = builder;
        libraryName = libraryFile.source().file();
        findings = new FindingSink(units.stream().map(Unit::file).toList());
        library = Namespace.ofLibrary(this, libraryFile);
        libraryScope = new Scope(this, library);
    }

    /** By name. Indexed once, so that a map over a large enum takes linear time. */
    Map<String, Enumeration.Member> membersOf(Enumeration codes) {
        return members.computeIfAbsent(codes, key -> {
            Map<String, Enumeration.Member> byName = new LinkedHashMap<>();
            codes.members().forEach(member -> byName.put(member.name(), member));
            return byName;
        });
    }

    public Optional<Enumeration.Member> widestOf(Enumeration codes) {
        return widest.computeIfAbsent(
                codes, key -> codes.members().stream().max((a, b) -> Long.compareUnsigned(a.value(), b.value())));
    }

    /** Work that absurd input could multiply. */
    public static final class Budget {
        private long left;

        Budget(long amount) {
            left = amount;
        }

        /** Takes the amount if that much is left. */
        public boolean take(long amount) {
            if (amount > left) {
                return false;
            }
            left -= amount;
            return true;
        }
    }
}
