package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Struct;

/** The subclass that holds a queue's direct form, and the method that chooses between the two. */
final class DirectClass {
    private static final ClassName LEASE = RuntimeTypes.support("Lease");

    private final Identifiers names;
    private final Struct struct;
    private final StructPrinter printer;
    private final ClassName general;
    private final ClassName name;
    private final MethodSpec constructor;

    /** {@code constructor} is the queue's public one. */
    DirectClass(Identifiers names, Struct struct, StructPrinter printer, MethodSpec constructor) {
        this.names = names;
        this.struct = struct;
        this.printer = printer;
        this.general = names.className(struct.queue());
        this.name = names.directClass(struct.queue());
        this.constructor = constructor;
    }

    private String arguments() {
        return constructor.parameters().stream().map(ParameterSpec::name).collect(Collectors.joining(", "));
    }

    MethodSpec factory() {
        return MethodSpec.methodBuilder("create")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addJavadoc(
                        "$L@return the queue, which is a {@link $T} if its regions allow that\n",
                        constructor.javadoc(),
                        RuntimeTypes.runtime("DirectQueue"))
                .returns(general)
                .addParameters(constructor.parameters())
                .addStatement("$1T lease = $1T.of($2T.class, regions(context), regions)", LEASE, general)
                .addStatement("return lease == null$W? new $1T($3L)$W: new $2T($3L, lease)", general, name, arguments())
                .build();
    }

    TypeSpec build() {
        Identifiers.Members members = names.in(struct);
        Body creation =
                new Body(printer.values()).line("super($L);", arguments()).line("this.lease = lease;");
        for (Field field : struct.direct().fields()) {
            Stream.ofNullable(field.initial())
                    .forEach(value -> creation.line("this.$L = $L;", members.of(field), value));
        }
        creation.line(
                "lease.onClose(() -> $L = true);", members.of(struct.direct().closed()));
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                // Public, or reflection on a queue's own class could not call its methods.
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(general)
                .addSuperinterface(RuntimeTypes.runtime("DirectQueue"))
                .addJavadoc("""
                        Reaches the queue's memory by its address. Each offset is masked into its region, and the lease keeps
                        the addresses mapped. All that is unusual is left to the checked methods.
                        """)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addParameters(constructor.parameters())
                        .addParameter(LEASE, "lease")
                        .addCode(creation.build())
                        .build())
                .addMethods(printer.directMethods());
        printer.values().unchecked().addTo(type);
        return type.addField(LEASE, "lease", Modifier.PRIVATE, Modifier.FINAL)
                .addFields(printer.fields(struct.direct().fields()))
                .build();
    }
}
