package org.ringsmith.generator.c;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.names.JavaNames;

/** The identifiers of one header. All but members and parameters start with the device's name. */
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
    private final NameScope scope = new NameScope();
    private final Map<Object, String> claimed = new HashMap<>();

    CNames(Device device, COptions options) {
        prefix = snake(options.prefix() + "_" + device.name());
    }

    public static String snake(String name) {
        return JavaNames.constantName(name).toLowerCase(Locale.ROOT);
    }

    /** A member or a parameter. */
    public static String local(String name, NameScope scope) {
        String snake = snake(name);
        return scope.claim(TAKEN.contains(snake) ? snake + "_" : snake);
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

    public String guard(String name) {
        return upper(name);
    }

    private String shared(boolean upper, String... parts) {
        return claimed.computeIfAbsent(upper + " " + String.join(" ", parts), key -> claim(upper, parts));
    }

    private String claim(boolean upper, String... parts) {
        String name = snake(prefix + "_" + String.join("_", parts));
        return scope.claim(upper ? name.toUpperCase(Locale.ROOT) : TAKEN.contains(name) ? name + "_" : name);
    }
}
