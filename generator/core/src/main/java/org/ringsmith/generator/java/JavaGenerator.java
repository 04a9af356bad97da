package org.ringsmith.generator.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.names.JavaNames;
import org.ringsmith.generator.java.names.TypeNames;
import org.ringsmith.generator.plan.LayoutPlan;

/** Turns a device into Java source files. */
public final class JavaGenerator {
    private static final Pattern WORD_TYPE =
            Pattern.compile("(?:\\.[gs]et\\(|\\.toArray\\(|, )(U8|[BL]E(?:16|32|64))[,)]");

    private JavaGenerator() {}

    /**
     * The device's package, whole.
     *
     * @throws org.ringsmith.generator.GenerationException if a declaration is too large for a class file
     */
    public static List<GeneratedFile> generate(Device device) {
        TypeNames types = new TypeNames(device);
        List<TypeSpec> layouts = device.layouts().stream()
                .map(layout -> LayoutClass.of(types, new LayoutPlan(layout)))
                .toList();
        List<TypeSpec> others = new ArrayList<>();
        device.enums().forEach(codes -> others.add(CodeClasses.of(types, codes)));
        device.errors().forEach(table -> others.add(CodeClasses.of(types, table)));
        device.maps().forEach(map -> others.add(MapClass.of(types, map)));
        if (!device.constants().isEmpty()) {
            others.add(CodeClasses.constants(device));
        }
        List<String> notes = new ArrayList<>();
        others.addAll(new QueueGenerator(device).types(notes::add));
        String packageName = JavaNames.packageName(device);
        List<GeneratedFile> files = new ArrayList<>();
        for (TypeSpec type : layouts) {
            files.add(file(packageName, type, withWordTypes(SourcePrinter.print(packageName, type, types))));
        }
        others.forEach(type -> files.add(file(packageName, type, SourcePrinter.print(packageName, type, types))));
        String simulator = path(JavaNames.deviceClass(device, "Simulator"));
        files.replaceAll(
                file -> file.path().equals(simulator) ? new GeneratedFile(simulator, file.text(), notes) : file);
        files.add(packageInfo(device));
        return List.copyOf(files);
    }

    /** Where a class's source lies under the output directory. */
    public static String path(ClassName type) {
        return type.topLevelClassName().canonicalName().replace('.', '/') + ".java";
    }

    private static GeneratedFile file(String packageName, TypeSpec type, String text) {
        return new GeneratedFile(path(ClassName.get(packageName, type.name())), text);
    }

    /** Imports the word types that a layout's class uses, which JavaPoet would import whether used or not. */
    private static String withWordTypes(String text) {
        Set<String> used =
                WORD_TYPE.matcher(text).results().map(use -> use.group(1)).collect(Collectors.toSet());
        String imports = used.stream()
                .sorted()
                .map(name -> "import static " + Bits.CODEC + "." + name + ";\n")
                .collect(Collectors.joining());
        return imports.isEmpty() ? text : text.replaceFirst("(?m)^import ", imports + "\nimport ");
    }

    private static GeneratedFile packageInfo(Device device) {
        String doc = Docs.paragraphs(Docs.of(device.origin()), "The device " + Docs.code(device.name()) + ".")
                .toString()
                .lines()
                .map(line -> (" * " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
        String packageName = JavaNames.packageName(device);
        return new GeneratedFile(
                packageName.replace('.', '/') + "/package-info.java",
                "// " + GeneratedFile.MARK + "\n\n/**\n" + doc + " */\npackage " + packageName + ";\n");
    }
}
