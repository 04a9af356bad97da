package org.ringsmith.importer.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.index.IIndexFileLocation;
import org.eclipse.cdt.core.parser.FileContent;
import org.eclipse.cdt.internal.core.parser.IMacroDictionary;
import org.eclipse.cdt.internal.core.parser.scanner.InternalFileContent;
import org.eclipse.cdt.internal.core.parser.scanner.InternalFileContentProvider;
import org.jspecify.annotations.Nullable;

/** Gives CDT the text of included files. */
public final class Includes extends InternalFileContentProvider {
    public static final String PRELUDE = "/built-in/prelude.h";

    /** The compiler's own headers, for which the prelude stands in. */
    public static final Set<String> BUILT_IN =
            Set.of("stdalign.h", "stdarg.h", "stdatomic.h", "stdbool.h", "stddef.h", "stdint.h", "limits.h", "float.h");

    private static final int MAX_FILE_BYTES = 16 << 20;
    private static final int MAX_INCLUSIONS = 10_000;

    private final List<String> undefined;
    private int inclusions;

    /** The prelude ends by undefining these macros. */
    public Includes(List<String> undefined) {
        this.undefined = undefined;
    }

    private String prelude() {
        return resource("prelude.h")
                + resource("masks.h")
                + attributes()
                + undefined.stream().map(name -> "#undef " + name + "\n").collect(Collectors.joining());
    }

    /** What {@code __has_attribute} expands to for those that gcc has. */
    private static String attributes() {
        return Stream.of(resource("attributes.txt").strip().split("\\s+"))
                .map(name -> "#define __ringsmith_has_%s 1\n#define __ringsmith_has___%1$s__ 1\n".formatted(name))
                .collect(Collectors.joining());
    }

    public static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new LimitException(file + " exceeds the limit of " + (MAX_FILE_BYTES >> 20) + " MiB");
            }
            int mark = bytes.length < 2 ? 0 : ((bytes[0] & 0xff) << 8) | (bytes[1] & 0xff);
            boolean wide = mark == 0xfeff || mark == 0xfffe;
            return new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                    .replace("\uFEFF", "")
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        }
    }

    public static String textOrEmpty(String path) {
        try {
            return read(Path.of(path));
        } catch (IOException | InvalidPathException noFile) {
            return "";
        }
    }

    public static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Includes.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean getInclusionExists(String path) {
        try {
            return path.equals(PRELUDE) || Files.isRegularFile(Path.of(path));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    @Override
    public @Nullable InternalFileContent getContentForInclusion(String path, IMacroDictionary macros) {
        if (!getInclusionExists(path)) {
            return null;
        }
        if (++inclusions > MAX_INCLUSIONS) {
            throw new LimitException("it includes files more than " + MAX_INCLUSIONS + " times");
        }
        try {
            String text = path.equals(PRELUDE) ? prelude() : read(Path.of(path));
            return (InternalFileContent) FileContent.create(path, text.toCharArray());
        } catch (IOException reportedAsMissing) {
            return null;
        }
    }

    @Override
    public @Nullable InternalFileContent getContentForInclusion(IIndexFileLocation location, String path) {
        return null;
    }
}
