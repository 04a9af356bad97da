package org.ringsmith.devices.conformance;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;

/** Loads the generated classes with each fence replaced by a call, so that a test can look at memory there. */
public final class FenceProbe extends ClassLoader {
    private static final ThreadLocal<Consumer<String>> LISTENER = ThreadLocal.withInitial(() -> _ -> {});

    FenceProbe() {
        super(FenceProbe.class.getClassLoader());
    }

    /** Stands in for the fence of that name, such as {@code releaseFence}. */
    public static void fence(String name) {
        LISTENER.get().accept(name);
    }

    static void run(Runnable action, Consumer<String> atEachFence) {
        LISTENER.set(atEachFence);
        try {
            action.run();
        } finally {
            LISTENER.remove();
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean generated = name.startsWith("org.ringsmith.devices.") && !name.equals(FenceProbe.class.getName());
        if (!generated && !name.startsWith("org.ringsmith.runtime.support.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] bytes = replaceFences(in.readAllBytes());
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] replaceFences(byte[] original) {
        ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(FenceProbe.class.getClassLoader())));
        return files.transformClass(files.parse(original), ClassTransform.transformingMethodBodies((code, element) -> {
            if (element instanceof InvokeInstruction call
                    && call.owner().asInternalName().equals("java/lang/invoke/VarHandle")
                    && call.name().stringValue().endsWith("Fence")) {
                code.ldc(call.name().stringValue())
                        .invokestatic(
                                ClassDesc.of(FenceProbe.class.getName()),
                                "fence",
                                MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_String));
            } else {
                code.with(element);
            }
        }));
    }
}
