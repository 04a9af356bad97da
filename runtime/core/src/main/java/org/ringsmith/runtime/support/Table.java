package org.ringsmith.runtime.support;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.runtime.FieldTable;

/** What a {@link FieldTableBuilder} builds. */
final class Table implements FieldTable {
    private static final int MAX_DUMPED_BYTES = 256;
    private static final Pattern INDEX = Pattern.compile("\\[(0|[1-9][0-9]{0,8})]");

    abstract static sealed class Row {
        final String path;
        final int count;
        FieldTableBuilder.FlagGetter selected = (segment, offset) -> true;

        Row(String path, int count) {
            this.path = path;
            this.count = count;
        }

        int elements() {
            return Math.max(count, 1);
        }

        String path(int index) {
            return count == 0 ? path : path + "[" + index + "]";
        }
    }

    static final class Field extends Row {
        final FieldTableBuilder.ElementGetter getter;
        final FieldTableBuilder.LongElementSetter setter;
        boolean isInt;
        boolean isBytes;
        boolean isSigned;

        @Nullable
        Long fixed;

        @Nullable
        LongFunction<String> describe;

        Field(
                String path,
                int count,
                FieldTableBuilder.ElementGetter getter,
                FieldTableBuilder.LongElementSetter setter) {
            super(path, count);
            this.getter = getter;
            this.setter = setter;
        }

        long widened(long value) {
            return !isInt ? value : isSigned ? (int) value : Integer.toUnsignedLong((int) value);
        }

        long get(MemorySegment segment, long offset, int index) {
            return widened(getter.get(segment, offset, index));
        }

        String text(MemorySegment segment, long offset) {
            if (count == 0) {
                return text(get(segment, offset, 0));
            }
            return IntStream.range(0, count)
                    .mapToLong(index -> get(segment, offset, index))
                    .mapToObj(value -> isBytes ? HexFormat.of().toHexDigits((byte) value) : text(value))
                    .collect(Collectors.joining(isBytes ? "" : ", ", isBytes ? "" : "[", isBytes ? "" : "]"));
        }

        private String text(long value) {
            return number(value)
                    + (describe == null ? "" : " " + describe.apply(value))
                    + (fixed == null || widened(fixed) == value ? "" : ", should be " + number(widened(fixed)));
        }

        private String number(long value) {
            if (isSigned || (value >= 0 && value < 10)) {
                return Long.toString(value);
            }
            String hex = "0x" + Long.toHexString(value);
            return describe != null || value >>> Integer.SIZE != 0 ? hex : value + " (" + hex + ")";
        }
    }

    static final class Nested extends Row {
        final int byteOffset;
        final Table table;

        Nested(String path, int count, int byteOffset, Table table) {
            super(path, count);
            this.byteOffset = byteOffset;
            this.table = table;
        }

        long byteOffset(int index) {
            return byteOffset + (long) index * table.byteSize;
        }
    }

    /** One element of a field, in the layout that starts {@code byteOffset} into this one. */
    private record Leaf(Field field, long byteOffset, int index) {}

    private final String layout;
    private final int byteSize;
    private final ObjLongConsumer<MemorySegment> clear;
    private final List<Row> rows;

    Table(String layout, int byteSize, ObjLongConsumer<MemorySegment> clear, List<Row> rows) {
        this.layout = layout;
        this.byteSize = byteSize;
        this.clear = clear;
        this.rows = rows;
    }

    @Override
    public int byteSize() {
        return byteSize;
    }

    @Override
    public List<String> paths() {
        List<String> paths = new ArrayList<>();
        for (Row row : rows) {
            List<String> inner = row instanceof Nested nested ? nested.table.paths() : null;
            for (int index = 0; index < row.elements(); index++) {
                String path = row.path(index);
                if (inner == null) {
                    paths.add(path);
                } else {
                    inner.forEach(rest -> paths.add(path + "." + rest));
                }
            }
        }
        return List.copyOf(paths);
    }

    @Override
    public boolean isSigned(String path) {
        return leaf(path).field().isSigned;
    }

    @Override
    public long get(MemorySegment segment, long offset, String path) {
        Codec.checkBounds(segment, offset, byteSize);
        Leaf leaf = leaf(path);
        return leaf.field().get(segment, offset + leaf.byteOffset(), leaf.index());
    }

    @Override
    public void set(MemorySegment segment, long offset, String path, long value) {
        Codec.checkBounds(segment, offset, byteSize);
        Leaf leaf = leaf(path);
        if (leaf.field().widened(value) != value) {
            throw new IllegalArgumentException(layout + "." + path + " cannot hold " + value);
        }
        leaf.field().setter.set(segment, offset + leaf.byteOffset(), leaf.index(), value);
    }

    @Override
    public void clear(MemorySegment segment, long offset) {
        clear.accept(segment, offset);
    }

    @Override
    public String dump(MemorySegment segment, long offset) {
        Codec.checkBounds(segment, offset, byteSize);
        Map<String, String> lines = new LinkedHashMap<>();
        list(segment, offset, "", lines);
        byte[] bytes =
                segment.asSlice(offset, Math.min(byteSize, MAX_DUMPED_BYTES)).toArray(Codec.U8);
        StringBuilder text = new StringBuilder(layout).append(':');
        for (int at = 0; at < bytes.length; at += Long.BYTES) {
            text.append(' ').append(HexFormat.of().formatHex(bytes, at, Math.min(at + Long.BYTES, bytes.length)));
        }
        text.append(bytes.length < byteSize ? " ..." : "");
        int width = lines.keySet().stream().mapToInt(String::length).max().orElse(0);
        lines.forEach((path, value) -> text.append("\n  ")
                .append(path)
                .append(" ".repeat(width - path.length()))
                .append(" = ")
                .append(value));
        return text.toString();
    }

    private void list(MemorySegment segment, long offset, String prefix, Map<String, String> lines) {
        for (Row row : rows) {
            if (row.selected.get(segment, offset)) {
                switch (row) {
                    case Field field -> lines.put(prefix + field.path, field.text(segment, offset));
                    case Nested nested -> {
                        for (int i = 0; i < nested.elements(); i++) {
                            nested.table.list(
                                    segment, offset + nested.byteOffset(i), prefix + nested.path(i) + ".", lines);
                        }
                    }
                }
            }
        }
    }

    private Leaf leaf(String path) {
        Leaf leaf = find(path, 0);
        if (leaf == null) {
            throw new IllegalArgumentException(layout + " has no field " + path);
        }
        return leaf;
    }

    private @Nullable Leaf find(String path, long base) {
        for (Row row : rows) {
            if (!path.startsWith(row.path)) {
                continue;
            }
            String rest = path.substring(row.path.length());
            int index = 0;
            if (row.count > 0) {
                var matcher = INDEX.matcher(rest);
                index = matcher.lookingAt() ? Integer.parseInt(matcher.group(1)) : row.count;
                if (index >= row.count) {
                    continue;
                }
                rest = rest.substring(matcher.end());
            }
            if (row instanceof Field field && rest.isEmpty()) {
                return new Leaf(field, base, index);
            }
            if (row instanceof Nested nested && rest.startsWith(".")) {
                return nested.table.find(rest.substring(1), base + nested.byteOffset(index));
            }
        }
        return null;
    }
}
