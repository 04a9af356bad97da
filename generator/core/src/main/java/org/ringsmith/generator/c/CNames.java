package org.ringsmith.generator.c;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;

/** The identifiers of one header. All but members and parameters start with the device's name, unless names are kept. */
public final class CNames {
    /** The keywords of C and C++, and lower-case macros and types of the compilers, libc and Linux. */
    private static final Set<String> TAKEN = Set.of("""
            alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
            co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue
            current decltype default delete do double dynamic_cast else enum errno explicit export extern fallthrough false
            float for friend goto i386 if inline int int8_t int16_t int32_t int64_t linux long mips mutable namespace new
            noexcept noinline noreturn not not_eq notrace nullptr operator or or_eq private protected public register
            reinterpret_cast requires restrict return short signed size_t sizeof sparc static static_assert static_cast
            stderr stdin stdout struct switch template this thread_local throw true try typedef typeid typename typeof
            typeof_unqual uint8_t uint16_t uint32_t uint64_t union unix unsigned using virtual void volatile wchar_t while
            xor xor_eq""".split("\\s+"));

    private final String prefix;
    private final boolean keeps;
    private final NameScope scope;
    private final Map<Object, String> claimed = new HashMap<>();

    private CNames(String prefix, boolean keeps, NameScope scope) {
        this.prefix = prefix;
        this.keeps = keeps;
        this.scope = scope;
    }

    /** For what Ringsmith adds. */
    static CNames of(Device device, COptions options) {
        return new CNames(snake(options.prefix() + "_" + device.name()) + "_", false, new NameScope());
    }

    /** For what the description declares. They differ from these names. */
    CNames declared(COptions options) {
        return options.keepNames()
                ? new CNames(options.prefix().isEmpty() ? "" : snake(options.prefix()) + "_", true, scope)
                : this;
    }

    /** Further names, which differ from these even where their parts are the same. */
    public CNames others() {
        return new CNames(prefix, keeps, scope);
    }

    /** A member of a struct. */
    String member(String name, NameScope members) {
        return keeps && isIdentifier(name) ? members.claim(free(name)) : local(name, members);
    }

    /** A member of an enum or of flags. */
    String enumerator(String codes, String member) {
        if (!keeps) {
            return upper(codes, member);
        }
        return claimed.computeIfAbsent(
                List.of(codes, member),
                key -> scope.isFree(kept(true, member)) ? claim(true, member) : claim(true, codes, member));
    }

    private static boolean isIdentifier(String name) {
        return name.matches("[A-Za-z_]\\w*");
    }

    private static String free(String name) {
        return TAKEN.contains(name) ? name + "_" : name;
    }

    private String kept(boolean upper, String name) {
        return free((upper ? prefix.toUpperCase(Locale.ROOT) : prefix) + name);
    }

    public static String snake(String name) {
        return JavaNames.constantName(name).toLowerCase(Locale.ROOT);
    }

    /** A member or a parameter. */
    public static String local(String name, NameScope scope) {
        return scope.claim(free(snake(name)));
    }

    /** A function or a tag, always the same for the same parts. */
    public String lower(String... parts) {
        return shared(false, parts);
    }

    /** A macro or an enumerator, always the same for the same parts. */
    public String upper(String... parts) {
        return shared(true, parts);
    }

    /** A function or a tag that differs from all others, even from one with the same parts. */
    public String fresh(String... parts) {
        return claim(false, parts);
    }

    /** The same, but always the same for the same key. */
    public String lowerFor(Object key, String... parts) {
        return claimed.computeIfAbsent(key, unused -> fresh(parts));
    }

    private String shared(boolean upper, String... parts) {
        return claimed.computeIfAbsent(upper + " " + String.join(" ", parts), key -> claim(upper, parts));
    }

    private String claim(boolean upper, String... parts) {
        if (keeps && parts.length == 1 && isIdentifier(parts[0])) {
            return scope.claim(kept(upper, parts[0]));
        }
        String name = snake(prefix + String.join("_", parts));
        return scope.claim(upper ? name.toUpperCase(Locale.ROOT) : free(name));
    }
}
