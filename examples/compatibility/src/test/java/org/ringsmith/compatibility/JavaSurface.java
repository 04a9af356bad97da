package org.ringsmith.compatibility;

import static java.lang.reflect.Modifier.isAbstract;
import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isProtected;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The surface of compiled classes. Inherited members count, so a member may move up to a supertype. */
final class JavaSurface {
    private static final Set<String> ON_EVERY_OBJECT =
            Set.of("toString[]", "hashCode[]", "equals[class java.lang.Object]");

    private final Class<?> type;
    private final Set<String> facts;
    private final boolean extendable;
    private final Pattern usualPackages;

    private JavaSurface(Class<?> type, Set<String> facts) {
        this.type = type;
        this.facts = facts;
        extendable = !isFinal(type.getModifiers())
                && !type.isSealed()
                && (type.isInterface()
                        || Stream.of(type.getDeclaredConstructors()).anyMatch(JavaSurface::isVisible));
        usualPackages = Pattern.compile(
                "\\b(java\\.lang(\\.foreign)?|java\\.util|" + Pattern.quote(type.getPackageName()) + ")\\.(?=[A-Z])");
    }

    /** Reads the public types in a folder of classes; of a module, those that it exports to all. */
    static Surface of(Path classes, List<Path> dependencies) throws IOException, ReflectiveOperationException {
        Surface surface = new Surface();
        Predicate<String> exported = exportsOf(classes);
        try (URLClassLoader loader = Jdk.loader(classes, dependencies)) {
            for (String file : Folders.files(classes)) {
                if (file.endsWith(".class") && !file.endsWith("-info.class")) {
                    String name = file.replaceFirst("\\.class$", "").replace('/', '.');
                    Class<?> type = Class.forName(name, false, loader);
                    if (isReachable(type) && exported.test(type.getPackageName())) {
                        new JavaSurface(type, surface.factsOf(name)).read();
                    }
                }
            }
        }
        return surface;
    }

    private static Predicate<String> exportsOf(Path classes) throws IOException {
        Path module = classes.resolve("module-info.class");
        if (!Files.exists(module)) {
            return _ -> true;
        }
        ModuleDescriptor descriptor = ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(module)));
        return name -> descriptor.exports().stream()
                .anyMatch(each -> !each.isQualified() && each.source().equals(name));
    }

    private static boolean isReachable(Class<?> type) {
        return (isPublic(type.getModifiers()) || isProtected(type.getModifiers()))
                && (type.getEnclosingClass() == null || isReachable(type.getEnclosingClass()));
    }

    private static boolean isVisible(Member member) {
        return isPublic(member.getModifiers()) || isProtected(member.getModifiers());
    }

    private void read() throws IllegalAccessException {
        add((type.isInterface() ? "interface" : "class") + typeParameters(type.getTypeParameters()));
        if (extendable) {
            add(Surface.EXTENDABLE);
        }
        readSupertypes(type);
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (isPublic(constructor.getModifiers()) && !isAbstract(type.getModifiers())) {
                add("new" + parameters(constructor) + names(constructor));
            }
            if (extendable && isVisible(constructor)) {
                add("super" + parameters(constructor));
            }
        }
        for (Field field : type.getFields()) {
            add(describe(field));
        }
        for (Method method : type.getMethods()) {
            if (isOwn(method)) {
                add(describe(method) + names(method));
            }
        }
        if (extendable) {
            readForSubtypes();
        }
    }

    private void readSupertypes(Class<?> subtype) {
        List<Class<?>> raw = new ArrayList<>(List.of(subtype.getInterfaces()));
        List<Type> generic = new ArrayList<>(List.of(subtype.getGenericInterfaces()));
        if (subtype.getSuperclass() != null && subtype.getSuperclass() != Object.class) {
            raw.add(subtype.getSuperclass());
            generic.add(subtype.getGenericSuperclass());
        }
        for (int i = 0; i < raw.size(); i++) {
            if (isReachable(raw.get(i)) && !isPlumbing(raw.get(i))) {
                add("is a " + generic.get(i).getTypeName());
            }
            if (raw.get(i) != Enum.class) {
                readSupertypes(raw.get(i));
            }
        }
    }

    private void readForSubtypes() throws IllegalAccessException {
        List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
        Set<String> overridden = new HashSet<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                if (overridden.add(key(method)) && !isPublic(method.getModifiers())) {
                    methods.add(method);
                }
            }
            for (Field field : each.getDeclaredFields()) {
                if (isVisible(field) && !type.isInterface()) {
                    add("inherit " + describe(field));
                }
            }
        }
        for (Method method : methods) {
            int modifiers = method.getModifiers();
            if (isAbstract(modifiers)) {
                add(Surface.MUST_IMPLEMENT + describe(method));
            }
            if (isOwn(method) && isVisible(method) && !type.isInterface()) {
                add("inherit " + describe(method));
                if (!isFinal(modifiers) && !isStatic(modifiers)) {
                    add("override " + describe(method));
                }
            }
        }
    }

    /** What a generated class takes from the runtime's support is the generator's own business. */
    private boolean isPlumbing(Class<?> supertype) {
        return supertype.getPackageName().equals("org.ringsmith.runtime.support")
                && !type.getName().startsWith("org.ringsmith.runtime.");
    }

    private boolean isOwn(Method method) {
        return !method.getDeclaringClass().getName().startsWith("java.")
                && !isPlumbing(method.getDeclaringClass())
                && !ON_EVERY_OBJECT.contains(key(method));
    }

    private static String key(Method method) {
        return method.getName() + List.of(method.getParameterTypes());
    }

    private static String describe(Field field) throws IllegalAccessException {
        int modifiers = field.getModifiers();
        String text = (isStatic(modifiers) ? "static " : "") + (isFinal(modifiers) ? "final " : "")
                + field.getGenericType().getTypeName() + " " + field.getName();
        if (isStatic(modifiers)
                && isFinal(modifiers)
                && (field.getType().isPrimitive() || field.getType() == String.class)) {
            field.setAccessible(true);
            Object value = field.get(null);
            return text + " = " + (value instanceof String string ? new JsonPrimitive(string) : value);
        }
        return text;
    }

    private static String describe(Method method) {
        return (isStatic(method.getModifiers()) ? "static " : "")
                + method.getGenericReturnType().getTypeName() + " " + method.getName() + parameters(method);
    }

    private static String parameters(Executable executable) {
        String list = Stream.of(executable.getGenericParameterTypes())
                .map(Type::getTypeName)
                .collect(joining(", "));
        String checked = Stream.of(executable.getExceptionTypes())
                .filter(each -> !RuntimeException.class.isAssignableFrom(each) && !Error.class.isAssignableFrom(each))
                .map(each -> " throws " + each.getName())
                .sorted()
                .collect(joining());
        return typeParameters(executable.getTypeParameters()) + "("
                + (executable.isVarArgs() ? list.replaceFirst("\\[]$", "...") : list) + ")" + checked;
    }

    private static String typeParameters(TypeVariable<?>[] variables) {
        return Stream.of(variables)
                .map(each -> Stream.of(each.getBounds())
                        .map(Type::getTypeName)
                        .collect(joining(" & ", "<" + each.getName() + " extends ", ">")))
                .collect(joining());
    }

    /** Only parameters of one type can change places unseen. */
    private static String names(Executable executable) {
        List<Parameter> parameters = List.of(executable.getParameters());
        boolean typesRepeat =
                parameters.stream().map(Parameter::getType).distinct().count() < parameters.size();
        return typesRepeat && parameters.getFirst().isNamePresent()
                ? parameters.stream().map(Parameter::getName).collect(joining(" ", Surface.NAMES, ""))
                : "";
    }

    private void add(String fact) {
        facts.add(usualPackages.matcher(fact).replaceAll(""));
    }
}
